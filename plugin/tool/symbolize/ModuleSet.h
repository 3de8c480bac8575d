#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_MODULESET_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_MODULESET_H

#include "tool/symbolize/Answer.h"
#include "llvm/ADT/StringMap.h"

namespace fastindex::tool {

/// A module, and how the addresses of requests map to its own.
struct Target {
  std::unique_ptr<Module> Symbols;
  uint64_t Bias = 0;
};

/// The modules that requests have named. Each is opened once.
class ModuleSet {
public:
  explicit ModuleSet(const SymbolizeFlags &Flags) : Flags(Flags) {}

  /// A file that cannot be opened is an error the first time, and null after.
  llvm::Expected<const Target *> open(llvm::StringRef Name, bool ByBuildId);

  /// The sums of all modules' counters, one a line.
  void printCounters(llvm::raw_ostream &Out) const;

private:
  llvm::Expected<Target> load(llvm::StringRef Name) const;

  const SymbolizeFlags &Flags;
  llvm::StringMap<Target> ByPath;
  llvm::StringMap<std::string> PathsByBuildId;
};

/// Without a target, the answer that says nothing.
Answer findAnswer(const Request &Asked, const Target *In,
                  const SymbolizeFlags &Flags);

} // namespace fastindex::tool

#endif
