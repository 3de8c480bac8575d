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
llvm::Expected<int> runBench(Arguments Args);
llvm::Expected<int> runBuild(Arguments Args);
llvm::Expected<int> runCache(Arguments Args);
llvm::Expected<int> runDump(Arguments Args);
llvm::Expected<int> runLookup(Arguments Args);
llvm::Expected<int> runSymbolize(Arguments Args);

/// Whether the program was started through a link that stands in for another
/// symbolizer.
bool isSymbolizerName(llvm::StringRef Path);

/// A file of this installation, by its path in the prefix.
llvm::Expected<std::string> findInstalled(llvm::StringRef What,
                                          llvm::StringRef InPrefix);

/// The flags of the running command; LLVM's own stay hidden.
llvm::cl::OptionCategory &flags();

/// Parses the flags that the caller has declared, and reads the environment.
llvm::Expected<Settings> start(Arguments Args, llvm::StringRef Overview);

/// The flags of the commands that index a file.
class IndexFlags {
public:
  IndexFlags();
  /// Each once, in order.
  llvm::Expected<std::vector<unsigned>> lldbs() const;
  /// For a command that takes one version.
  llvm::Expected<BuildOptions> options() const;
  std::vector<std::string> searchPaths() const {
    return {SearchPaths.begin(), SearchPaths.end()};
  }
  llvm::Expected<IndexInput> open(llvm::StringRef Path) const;

private:
  llvm::cl::list<std::string> Lldbs;
  llvm::cl::list<std::string> SearchPaths;
};

} // namespace fastindex::tool

#endif
