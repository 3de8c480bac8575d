#ifndef FASTINDEX_PLUGIN_LLDB_LINES_LINEBREAKPOINTS_H
#define FASTINDEX_PLUGIN_LLDB_LINES_LINEBREAKPOINTS_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/cache/LineIndexEntry.h"
#include "fastindex/lines/LineIndex.h"
#include "lldb/contract/LineBreakpoint.h"
#include "lldb/lines/SplitDwarf.h"

namespace fastindex::plugin {

struct BreakpointStatus {
  /// Searches that we answered, and that we left to LLDB.
  uint64_t Answered = 0, Declined = 0;
  /// Why the last one was left.
  std::string Reason;
  CacheOutcome Cache;
};

/// Answers a module's breakpoints on a line from its line index, and keeps that
/// in the cache. Hold the module's mutex.
class LineBreakpoints {
public:
  LineBreakpoints(Context &Shared, FileHandle File, BorrowedObject &Object)
      : Shared(Shared), File(File), Object(Object) {}

  llvm::Expected<lines::Answer> find(LineBreakpoint &Pending);
  /// Records how a search ended. False if it is left to LLDB.
  bool record(llvm::Error Problem);
  const BreakpointStatus &status() const { return Status; }

private:
  llvm::Expected<LineIndexEntry> place() const;
  llvm::Error openIndex();
  void saveIfGrown();

  Context &Shared;
  FileHandle File;
  BorrowedObject &Object;
  SplitDwarf Splits{Shared, File};
  std::unique_ptr<lines::LineIndex> Index;
  /// Why there can be none.
  std::string Obstacle;
  uint64_t SavedAt = 0;
  /// How many writes have begun. One that is outdated by then is skipped.
  std::shared_ptr<std::atomic<uint64_t>> Writes =
      std::make_shared<std::atomic<uint64_t>>();
  BreakpointStatus Status;
};

} // namespace fastindex::plugin

#endif
