// Finds the LLDBs on this machine, and tells one from a program to debug,
// without running anything.

#ifndef FASTINDEX_PLUGIN_TOOL_LLDBFINDER_H
#define FASTINDEX_PLUGIN_TOOL_LLDBFINDER_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace fastindex::tool {

/// Where an LLDB takes the commands that it runs at its start.
enum class Setup { InitFile, Adapter, CodeLldbSettings, Zed, Neovim };

struct FoundLldb {
  /// As it was typed or found.
  std::string Name;
  Setup How = Setup::InitFile;
  /// What brought it along; empty for a distribution's.
  llvm::StringRef Origin;
};

/// Those on the PATH, in Debian's folders, and of editors and toolchains; each
/// file once.
std::vector<FoundLldb> findLldbs();

/// The LLDB, if \p Name is that of one or of its adapter, links to one, or is a
/// copy of LLDB's driver.
std::optional<FoundLldb> asLldb(llvm::StringRef Name);

/// The LLDB that the user has named.
FoundLldb describeLldb(llvm::StringRef Name);

} // namespace fastindex::tool

#endif
