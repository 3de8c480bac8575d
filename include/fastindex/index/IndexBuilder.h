#ifndef FASTINDEX_INDEX_INDEXBUILDER_H
#define FASTINDEX_INDEX_INDEXBUILDER_H

#include "fastindex/dwarf/SplitFiles.h"
#include "fastindex/index/Index.h"
#include "fastindex/index/Rules.h"
#include "fastindex/support/Progress.h"

namespace fastindex {

struct BuildOptions {
  Rules Lldb;
  /// What an accelerator table covers, sorted: unit offsets in the main file,
  /// and signatures of type units in the package.
  std::vector<uint64_t> SkipUnits, SkipSignatures;
  /// Tests clear bits to make names collide.
  uint32_t HashMask = UINT32_MAX;
  /// Is told, on any thread, the seconds of work that went on after finish.
  std::function<void(double)> OnLateWork;
};

/// Builds an index in three steps, each parallel. They are apart because a host
/// may have to find the split files on a thread of its own. The result is the
/// same, byte for byte, for any number of threads.
class IndexBuilder {
public:
  IndexBuilder(BuildOptions Options, Progress &Meter);
  ~IndexBuilder();

  llvm::Error scanMainFile(Sections Data);
  /// How many units of the main file were not to be skipped.
  size_t numUnits() const;
  /// One for each skeleton unit.
  llvm::ArrayRef<SplitRef> splitRefs() const;
  llvm::Error scanSplitFiles(const SplitFiles &Files);
  llvm::Expected<std::shared_ptr<const Index>> finish();

private:
  struct State;
  std::unique_ptr<State> Build;
};

} // namespace fastindex

#endif
