#ifndef FASTINDEX_PLUGIN_LLDB_UNITS_ADDRESSMAP_H
#define FASTINDEX_PLUGIN_LLDB_UNITS_ADDRESSMAP_H

#include "fastindex/cache/CacheWrite.h"
#include "lldb/contract/Source.h"
#include "lldb/object/BorrowedObject.h"
#include "lldb/object/Context.h"
#include "support/Background.h"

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
class AddressMap {
public:
  AddressMap(Context &Shared, FileHandle File,
             std::shared_ptr<BorrowedObject> Object)
      : Shared(Shared), File(File), Object(std::move(Object)) {}

  void startEarly();
  /// Gives LLDB the map, or says in the status why not.
  void provide();
  const AddressStatus &status() const { return Status; }

private:
  struct Made {
    AddressStatus Status;
    std::shared_ptr<HostAddressMap> Map;
  };

  /// Null if we can make it.
  const char *obstacle() const;
  /// The work, which owns all that it uses.
  std::function<Made()> prepare();

  Context &Shared;
  FileHandle File;
  std::shared_ptr<BorrowedObject> Object;
  std::optional<Background<Made>> Early;
  AddressStatus Status;
};

} // namespace fastindex::plugin

#endif
