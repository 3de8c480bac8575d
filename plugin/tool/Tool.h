// What the commands of the `fastindex` program share.

#ifndef FASTINDEX_PLUGIN_TOOL_TOOL_H
#define FASTINDEX_PLUGIN_TOOL_TOOL_H

#include "fastindex/index/FileIndex.h"
#include "fastindex/support/Settings.h"
#include "llvm/Support/CommandLine.h"

namespace fastindex::tool {

/// From the command's name on.
using Arguments = llvm::ArrayRef<const char *>;

// Each command gives the exit status. An error is printed, and exits with 2.
llvm::Expected<int> runDoctor(Arguments Args);
llvm::Expected<int> runBuild(Arguments Args);
llvm::Expected<int> runCache(Arguments Args);
llvm::Expected<int> runDump(Arguments Args);
llvm::Expected<int> runLookup(Arguments Args);
llvm::Expected<int> runSymbolize(Arguments Args);

/// Whether the program was started through a link that stands in for another
/// symbolizer.
bool isSymbolizerName(llvm::StringRef Path);

/// The flags of the running command; LLVM's own stay hidden.
llvm::cl::OptionCategory &flags();

/// Parses the flags that the caller has declared, and reads the environment.
llvm::Expected<Settings> start(Arguments Args, llvm::StringRef Overview);

/// The flags of the commands that index a file.
class IndexFlags {
public:
  IndexFlags();
  unsigned lldb() const { return Lldb; }
  llvm::Expected<BuildOptions> options() const;
  llvm::Expected<IndexInput> open(llvm::StringRef Path) const;

private:
  llvm::cl::opt<unsigned> Lldb;
  llvm::cl::list<std::string> SearchPaths;
};

} // namespace fastindex::tool

#endif
