#ifndef FASTINDEX_PLUGIN_TOOL_PREPARER_H
#define FASTINDEX_PLUGIN_TOOL_PREPARER_H

#include "fastindex/cache/ObtainIndex.h"
#include "tool/Tool.h"

namespace fastindex::tool {

/// Puts into the cache what the plugin would look for there.
class Preparer {
public:
  Preparer(const IndexFlags &Flags, Settings Chosen, bool Shared)
      : Flags(Flags), Chosen(std::move(Chosen)), Shared(Shared) {}

  /// Whether \p Path has anything that the cache keeps.
  bool isWorthwhile(llvm::StringRef Path) const;
  /// Gives one line that says what was done.
  llvm::Expected<std::string> prepare(llvm::StringRef Path,
                                      Progress &Meter) const;

private:
  // Each gives its part of the line, or nothing if the plugin would not look.
  llvm::Expected<std::string> index(const IndexInput &Input,
                                    Progress &Meter) const;
  llvm::Expected<std::string> symbols(const Binary &Program,
                                      const Binary &Debug) const;
  llvm::Expected<std::string> addresses(const Binary &Program,
                                        const Binary &Debug) const;

  const IndexFlags &Flags;
  Settings Chosen;
  bool Shared;
};

} // namespace fastindex::tool

#endif
