#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_MODULESET_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_MODULESET_H

#include "tool/symbolize/CodeMapCache.h"
#include "tool/symbolize/GnuLookup.h"
#include "llvm/ADT/StringMap.h"
#include <list>

namespace fastindex::tool {

/// A module, and how the addresses of requests map to its own.
struct Target {
  std::shared_ptr<Module> Symbols;
  uint64_t Bias = 0;
  /// Only as GNU addr2line.
  std::unique_ptr<GnuLookup> Gnu;
  /// Until its code map has been asked for.
  bool MayGetMap = false;

  /// About the most memory that it takes.
  uint64_t footprint() const;
};

/// Gives a module for a path or a build id. A file that cannot be opened is an
/// error the first time, and null after.
using ModuleOpener = llvm::function_ref<llvm::Expected<const Target *>(
    llvm::StringRef Name, bool ByBuildId)>;

/// The modules that requests have named.
class ModuleSet {
public:
  explicit ModuleSet(const SymbolizeFlags &Flags) : Flags(Flags) {}

  /// A ModuleOpener. The result lasts until the next trim.
  llvm::Expected<const Target *> open(llvm::StringRef Name, bool ByBuildId);
  /// More should not be opened before a trim.
  bool isFull() const;
  /// Closes the least recently used, but never the last, down to the cache
  /// size.
  void trim();
  /// Hands over those whose code maps would save the next run some time.
  void offerTo(IdleWriter &Writer);

  void printWarnings() const;
  /// The sums of all modules' counters, one a line.
  void printCounters(llvm::raw_ostream &Out) const;
  /// These come last, after the session's.
  void printOtherCounters(llvm::raw_ostream &Out) const;

private:
  struct Entry {
    std::string Name;
    Target Opened;
    /// What it adds to Size.
    uint64_t Counted = 0;
  };

  llvm::Expected<Binary> openFile(llvm::StringRef Name,
                                  std::string &Arch) const;
  llvm::Expected<Target> load(llvm::StringRef Name) const;
  llvm::Expected<std::string> pathOf(llvm::StringRef BuildId);
  void recount(Entry &Used);
  void printCounter(llvm::raw_ostream &Out, size_t Which) const;

  const SymbolizeFlags &Flags;
  /// The most recently used comes first.
  std::list<Entry> Open;
  /// The end of the list stands for a file that cannot be opened.
  llvm::StringMap<std::list<Entry>::iterator> ByName;
  llvm::StringMap<std::string> PathsByBuildId;
  /// Since the last trim.
  std::set<Entry *> Touched;
  size_t NewlyOpened = 0, NumClosed = 0;
  uint64_t Size = 0;
  std::array<size_t, 7> ClosedCounts = {};
};

/// Without a target, the answer that says nothing.
Answer findAnswer(const Request &Asked, const Target *In,
                  const SymbolizeFlags &Flags);

} // namespace fastindex::tool

#endif
