// Free of LLVM, because the loader uses it too.

#ifndef FASTINDEX_PLUGIN_SUPPORT_SWITCH_H
#define FASTINDEX_PLUGIN_SUPPORT_SWITCH_H

#include <cctype>
#include <optional>
#include <string>
#include <string_view>

namespace fastindex {

/// Reads on or off, in any of the usual spellings.
inline std::optional<bool> parseSwitch(std::string_view Text) {
  std::string Word;
  for (unsigned char C : Text)
    if (!std::isspace(C))
      Word += static_cast<char>(std::tolower(C));
  for (const char *On : {"on", "true", "yes", "1", "enable", "enabled"})
    if (Word == On)
      return true;
  for (const char *Off : {"off", "false", "no", "0", "disable", "disabled"})
    if (Word == Off)
      return false;
  return std::nullopt;
}

} // namespace fastindex

#endif
