#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_DEMANGLE_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_DEMANGLE_H

#include <string>

namespace fastindex {

/// \p Name as C++, Rust or D spells it; for \p Win32, without the marks of its
/// calling convention. Unchanged if it is not mangled, or if
/// it is so long or so repetitive that demangling could crash or hang.
std::string demangleName(const char *Name, bool Win32 = false);

} // namespace fastindex

#endif
