#ifndef FASTINDEX_PLUGIN_LLDB_LINES_SPLITDWARF_H
#define FASTINDEX_PLUGIN_LLDB_LINES_SPLITDWARF_H

#include "fastindex/lines/Search.h"
#include "lldb/object/BorrowedObject.h"
#include "lldb/object/Context.h"
#include <map>

namespace fastindex::plugin {

/// The `.dwo` files or the DWP of a module, as LLDB holds them. Hold the
/// module's mutex.
class SplitDwarf {
public:
  SplitDwarf(Context &Shared, FileHandle File) : Shared(Shared), File(File) {}

  /// See lines::SearchHost::OpenSplit. The files live as long as this does.
  std::vector<const UnitTable *> open(llvm::ArrayRef<lines::Skeleton> Wanted);

private:
  void borrowNew(llvm::ArrayRef<lines::Skeleton> Wanted);

  struct Borrowed {
    std::unique_ptr<BorrowedObject> Object;
    /// Null if it cannot be read.
    std::unique_ptr<UnitTable> Units;
  };

  Context &Shared;
  FileHandle File;
  std::map<FileHandle, Borrowed> Files;
  const UnitTable *Package = nullptr;
  std::map<uint64_t, const UnitTable *> ById;
};

} // namespace fastindex::plugin

#endif
