#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_GNUDEMANGLER_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_GNUDEMANGLER_H

#include "llvm/ADT/StringRef.h"
#include <functional>

namespace fastindex::tool {

bool isGnuStyle(const std::string &Style);
/// Demangles as GNU's tools do. A name that is not mangled stays as it is.
std::function<std::string(const char *)> gnuDemangler(const std::string &Style,
                                                      bool LimitsRecursion);

} // namespace fastindex::tool

#endif
