// Tries the plugin in an LLDB, and reads what the plugin says of itself.

#ifndef FASTINDEX_PLUGIN_TOOL_LLDBTRIAL_H
#define FASTINDEX_PLUGIN_TOOL_LLDBTRIAL_H

#include "llvm/Support/Error.h"

namespace fastindex::tool {

struct Verdict {
  bool IsGood = false;
  std::string Text;
  /// LLDB's version, if it gave one.
  std::string Version;
};

/// \p Path as one argument of a command that LLDB parses.
llvm::Expected<std::string> quoteForLldb(llvm::StringRef Path);

/// Whether the command \p Load makes the plugin work in \p Lldb.
Verdict tryPlugin(llvm::StringRef Lldb, const std::string &Load);

/// Whether \p Lldb, with the plugin, has debug information for \p Program,
/// which is only read.
Verdict tryProgram(llvm::StringRef Lldb, const std::string &Load,
                   llvm::StringRef Program);

} // namespace fastindex::tool

#endif
