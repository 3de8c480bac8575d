#ifndef FASTINDEX_PLUGIN_LLDB_LINES_ADDRESSSEARCH_H
#define FASTINDEX_PLUGIN_LLDB_LINES_ADDRESSSEARCH_H

#include "fastindex/cache/CacheWrite.h"
#include "lldb/module/BorrowedObject.h"
#include "lldb/module/Plugin.h"

namespace fastindex::plugin {

struct AddressStatus {
  Source From = Source::Undecided;
  /// Why it is left to stock.
  std::string Reason;
  size_t Ranges = 0;
  CacheOutcome Cache;
  double WaitedSeconds = 0;
};

/// Makes the map from address to unit that LLDB would make at its first lookup
/// of an address. Hold the module's mutex.
class AddressSearch {
public:
  AddressSearch(Plugin &Owner, FileHandle File,
                std::shared_ptr<BorrowedObject> Object)
      : Owner(Owner), File(File), Object(std::move(Object)) {}

  void startEarly();
  /// Gives LLDB the map, or says in the status why not.
  void provide();
  const AddressStatus &status() const { return Status; }

private:
  struct Work;

  /// Null if we can make it.
  const char *obstacle() const;
  void newWork();

  Plugin &Owner;
  FileHandle File;
  std::shared_ptr<BorrowedObject> Object;
  std::shared_ptr<Work> Pending;
  std::optional<Task> Background;
  AddressStatus Status;
};

} // namespace fastindex::plugin

#endif
