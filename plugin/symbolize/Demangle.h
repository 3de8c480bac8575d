#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_DEMANGLE_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_DEMANGLE_H

#include <cstdint>
#include <string>

namespace fastindex {

enum class Spelling : uint8_t {
  Brief,
  /// Also without the marks of a calling convention on a C name.
  Win32,
  /// With the access and the result of a function in Microsoft's mangling.
  Whole,
};

/// \p Name as C++, Rust or D spells it. Unchanged if it is not mangled, or if
/// it is so long or so repetitive that demangling could crash or hang.
std::string demangleName(const char *Name, Spelling How = Spelling::Brief);

} // namespace fastindex

#endif
