#ifndef FASTINDEX_PLUGIN_TOOL_PREPARER_H
#define FASTINDEX_PLUGIN_TOOL_PREPARER_H

#include "fastindex/cache/ObtainIndex.h"
#include "tool/Tool.h"

namespace fastindex::tool {

/// Puts into the cache what the plugin would look for there.
class Preparer {
public:
  Preparer(const IndexFlags &Flags, unsigned Lldb, Settings Chosen, bool Shared)
      : Flags(Flags), Lldb(Lldb), Chosen(std::move(Chosen)), Shared(Shared) {}

  /// Whether \p Path has anything that the cache keeps.
  bool isWorthwhile(llvm::StringRef Path) const;
  /// Gives one line that says what was done.
  llvm::Expected<std::string> prepare(llvm::StringRef Path, Progress &Meter);

private:
  /// Fails if LLDB, with the plugin, will read none of the DWARF.
  llvm::Error makeReadable(IndexInput &Input);
  // Each gives its part of the line, or nothing if the plugin would not look.
  llvm::Expected<std::string> index(const IndexInput &Input,
                                    Progress &Meter) const;
  llvm::Expected<std::string> symbols(const Binary &Program,
                                      const Binary &Debug) const;
  llvm::Expected<std::string> addresses(const Binary &Program,
                                        const IndexInput &Input) const;

  const IndexFlags &Flags;
  unsigned Lldb;
  Settings Chosen;
  bool Shared;
  /// The next program is likely to need the same shared file.
  std::optional<JoinedDwarf> LastJoined;
};

} // namespace fastindex::tool

#endif
