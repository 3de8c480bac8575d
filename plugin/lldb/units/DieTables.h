// Before LLDB looks at any DIE of a unit, it makes a table of them all. Stock
// does so for every unit while it indexes, and keeps them. We make the table of
// a unit when it is first needed, with a reader that is several times as fast,
// and those of the other units in the background once the program runs.
//
// Workers touch nothing of LLDB's. A table is handed over under the module's
// mutex, and only to a unit that has none.
#ifndef FASTINDEX_PLUGIN_LLDB_UNITS_DIETABLES_H
#define FASTINDEX_PLUGIN_LLDB_UNITS_DIETABLES_H

#include "lldb/object/BorrowedObject.h"
#include "lldb/object/Context.h"
#include "support/Background.h"

namespace fastindex::plugin {

/// Of the main file's units. Hold the module's mutex.
class DieTables {
public:
  /// \p OnReadAhead runs once, when the time has come, and before our own work
  /// takes a pool thread.
  DieTables(Context &Shared, FileHandle File,
            std::shared_ptr<BorrowedObject> Object,
            std::function<void()> OnReadAhead)
      : Shared(Shared), File(File), Object(std::move(Object)),
        OnReadAhead(std::move(OnReadAhead)) {}
  ~DieTables();

  /// For the units of these rows, or with these numbers, in parallel.
  void provide(llvm::ArrayRef<HostRow> Rows);
  void provide(llvm::ArrayRef<uint32_t> Numbers);
  /// Needs no lock.
  void noticeProcess() { IsInProcess = true; }
  /// Begins to read ahead if the time has come, and hands over what is ready.
  void keepUp();

  size_t numGiven() const { return Given.size(); }
  bool readsAhead() const { return Ahead != nullptr; }
  /// Makes all that are still to make. Gives the offsets of the units whose
  /// tables are not those that LLDB would make.
  std::vector<uint64_t> verify();

private:
  struct ReadAhead;

  /// False if the units are left to LLDB.
  bool open();
  void give(uint32_t Unit, std::vector<HostDie> Dies);
  void startReadingAhead();

  Context &Shared;
  FileHandle File;
  std::shared_ptr<BorrowedObject> Object;
  std::function<void()> OnReadAhead;
  bool HasTried = false, HasTriedAhead = false;
  std::atomic<bool> IsInProcess = false;
  std::shared_ptr<const UnitTable> Units;
  /// By unit: there is nothing more to do for it.
  std::vector<bool> IsSettled;
  std::vector<uint32_t> Given;
  std::shared_ptr<ReadAhead> Ahead;
  /// Nobody waits for it: a unit that it has not reached is read on demand.
  std::optional<Background<bool>> Reading;
};

} // namespace fastindex::plugin

#endif
