// Answers requests in batches. The lines that are not in the memo are grouped
// by unit and shared out, so that each unit's tables are built by one thread
// and used while they are in its cache. The replies then go out in the order
// asked.

#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_SESSION_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_SESSION_H

#include "fastindex/support/WorkerPool.h"
#include "tool/symbolize/ModuleSet.h"

namespace fastindex::tool {

class Session {
public:
  /// When the memo holds more bytes after a batch, it starts afresh.
  static constexpr size_t MaxMemoSize = 64 << 20;
  /// Bounds the replies that wait for their turn.
  static constexpr size_t MaxBatch = 16 << 10;

  Session(const SymbolizeFlags &Flags, ModuleSet &Modules,
          llvm::raw_ostream &Out)
      : Flags(Flags), Out(Out), Modules(Modules) {}

  /// Opens the module of every request. Null, and reported, if that fails.
  const Target *openOnlyModule();
  /// Writes and flushes a reply for each line.
  void answer(llvm::ArrayRef<llvm::StringRef> Lines);
  /// Like answer, but JSON replies make one array.
  void answerAsList(llvm::ArrayRef<llvm::StringRef> Lines);
  void printCounters(llvm::raw_ostream &To) const;

private:
  struct Reply {
    std::string Text;
    /// For standard error.
    std::string Complaint;
  };
  struct Job;

  /// Gives how many lines it took.
  size_t answerBatch(llvm::ArrayRef<llvm::StringRef> Lines);
  Task prepareEarly(const Target &First, size_t NumLines) const;
  static std::vector<std::vector<Job *>> share(std::vector<Job> &Jobs);
  void run(std::vector<Job> &Jobs) const;
  Reply makeReply(const Job &For) const;
  void write(const Reply &Next);

  const SymbolizeFlags &Flags;
  llvm::raw_ostream &Out;
  ModuleSet &Modules;
  llvm::StringMap<Reply> Memo;
  size_t MemoSize = 0, MemoHits = 0, MemoResets = 0, Batches = 0;
  /// Inside a JSON array, what precedes the next reply.
  std::optional<llvm::StringRef> ListSeparator;
};

} // namespace fastindex::tool

#endif
