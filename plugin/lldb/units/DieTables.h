// Before LLDB looks at any DIE of a unit, it makes a table of them all. Stock
// does so for every unit while it indexes, and keeps them. We make the table of
// a unit when it is first needed, with a reader that is several times as fast,
// and those of its neighbours in the background once the program runs.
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
  /// Says that provide will be called for all these rows, a few at a time and
  /// in order. Workers begin at the other end. False if there is too little to
  /// do for that.
  bool expect(llvm::ArrayRef<HostRow> Rows);
  /// Needs no lock.
  void noticeProcess() { IsInProcess = true; }
  /// Begins to read ahead if the time has come, and hands over what is ready.
  void keepUp();

  size_t numGiven() const { return Given.size(); }
  bool readsAhead() const { return AheadSize != 0; }
  /// Makes all that are still to make. Gives the offsets of the units whose
  /// tables are not those that LLDB would make.
  std::vector<uint64_t> verify();

private:
  struct Shelf;

  /// False if the units are left to LLDB.
  bool open();
  void give(uint32_t Unit, std::vector<HostDie> Dies);
  std::vector<uint32_t> unitsOf(llvm::ArrayRef<HostRow> Rows);
  bool isToMake(uint32_t Unit);
  std::vector<uint32_t> nearestToGiven() const;
  void startReadingAhead();
  void makeInBackground(std::vector<uint32_t> Numbers, unsigned Workers);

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
  /// Nobody waits for it: a unit that is not there is read on demand.
  std::shared_ptr<Shelf> Ahead;
  /// What it has taken of the budget.
  uint64_t AheadSize = 0;
};

} // namespace fastindex::plugin

#endif
