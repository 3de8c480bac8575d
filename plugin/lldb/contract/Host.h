// What the plugin asks of the debugger, in terms that show nothing of how LLDB
// is built. Each interface has one job and one rule for who may call it.
// host/bridge has the real ones, and the unit tests have fakes.

#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_HOST_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_HOST_H

#include "fastindex/dwarf/DebugSearch.h"
#include "fastindex/dwarf/UnitRanges.h"
#include "fastindex/index/Rules.h"
#include "fastindex/symbols/Symbol.h"
#include "lldb/contract/ObjectInfo.h"
#include "lldb/contract/Rows.h"

namespace fastindex::plugin {

using DifferenceReport = llvm::function_ref<void(const llvm::Twine &)>;

//===-- For any thread, with no lock --------------------------------------===//

/// The pool behind `ConstString`.
class NamePool {
public:
  using Batch = llvm::ArrayRef<symbols::Name>;
  using Pooled = std::vector<const char *>;

  virtual ~NamePool() = default;
  virtual const char *intern(llvm::StringRef Text) = 0;
  /// On all threads. Null stays null.
  virtual llvm::Expected<std::vector<Pooled>>
  internAll(llvm::ArrayRef<Batch> Batches) = 0;
  /// Of the names that lie in memory of ours.
  virtual uint64_t pooledBytes() const = 0;
};

/// What `statistics dump` reports. The objects must be alive.
class Statistics {
public:
  virtual ~Statistics() = default;
  virtual void addIndexTime(IndexHandle Index, uint64_t Microseconds) = 0;
  virtual void addParseTime(FileHandle File, uint64_t Microseconds) = 0;
  virtual void markLoadedFromCache(FileHandle File) = 0;
  /// The time that has gone to its symbols, in the host's code or ours.
  virtual double symbolSeconds(const HostModule &Module) = 0;
};

//===-- For a thread of the host's ----------------------------------------===//

/// The user's side of the process's debuggers.
class Debuggers {
public:
  virtual ~Debuggers() = default;
  /// Whether a new module's index is asked for at once. If the user has said no
  /// to that, we do no work ahead of need either.
  virtual bool preloads() const = 0;
  /// Where the user has said that debug files are.
  virtual DebugSearch debugFilePlaces() = 0;
  virtual void warn(const llvm::Twine &Message) = 0;
  virtual bool isInterrupted() = 0;
  virtual std::unique_ptr<ProgressBar> showProgress(std::string Subject) = 0;
};

//===-- For a thread of the host's that holds the module's mutex ----------===//

class ObjectFiles {
public:
  virtual ~ObjectFiles() = default;
  /// The one method here that needs no lock.
  virtual HostMutex &moduleMutex(FileHandle File) = 0;
  virtual ObjectInfo describe(FileHandle File, bool IsSplit) = 0;
  virtual std::string objectPath(FileHandle File) = 0;
  /// As the host reads it: inflated and relocated.
  virtual OwnedBytes readSection(SectionHandle Which) = 0;
  /// For a file without `.debug_str`: has the host read the section that names
  /// the shared file in its place. None if the host does not keep that one.
  virtual SectionInfo turnLinkIntoStrings(FileHandle File) = 0;
};

struct IndexState {
  /// The host has built its own tables.
  bool IsIndexed = false;
  HostTables Tables;
  /// What `.debug_names` covers, sorted.
  std::vector<uint64_t> CoveredUnits, CoveredSignatures;
};

class NameIndexes {
public:
  virtual ~NameIndexes() = default;
  virtual Rules rules() const = 0;
  virtual IndexState inspect(IndexHandle Index) = 0;
  /// The reference by which it is to find the DIE of an entry from a DWP.
  virtual DieRef refInDwp(const Row &Entry) const = 0;
};

class SplitUnits {
public:
  virtual ~SplitUnits() = default;
  /// The DWP, which it looks for now, or the `.dwo` files that are open.
  virtual llvm::Expected<std::vector<FileHandle>>
  splitFiles(FileHandle File) = 0;
  virtual void openDwos(FileHandle File) = 0;
  /// Has it find the split unit of a unit of the main file, if there is one.
  virtual void link(FileHandle File, uint32_t UnitNumber) = 0;
  /// Has it set up what the DWP's units share, before workers enter them.
  virtual void readDwpHeaders(FileHandle File) = 0;
};

/// The host's own form of a map from address to unit. Any thread may fill it.
class HostAddressMap {
public:
  virtual ~HostAddressMap() = default;
  virtual void fill(llvm::ArrayRef<UnitRange> Sorted) = 0;
};

/// The units of a file, and the tables that we make for them.
class UnitTables {
public:
  virtual ~UnitTables() = default;
  /// Of both sections. Units are numbered in that order.
  virtual size_t countUnits(FileHandle File) = 0;
  /// If there are type units, this also renumbers the compile units.
  virtual uint32_t countCompileUnits(FileHandle File) = 0;
  /// Has it make all of them, in order. None where it cannot.
  virtual std::vector<std::optional<HostUnit>>
  compileUnits(FileHandle File) = 0;
  /// The unit in which it looks for a file address.
  virtual std::optional<UnitHandle> unitAt(FileHandle File,
                                           uint64_t Address) = 0;

  /// The one method here that is for any thread.
  virtual std::unique_ptr<HostAddressMap> newAddressMap() = 0;
  /// These do nothing where it has such a table already.
  virtual void giveAddressMap(FileHandle File, HostAddressMap &Map) = 0;
  virtual void giveDies(FileHandle File, uint32_t Unit,
                        std::vector<HostDie> Dies) = 0;
  virtual void giveLines(UnitHandle Unit, std::vector<HostLine> Lines) = 0;
  virtual bool hasDies(FileHandle File, uint32_t Unit) = 0;
  virtual bool hasLines(UnitHandle Unit) = 0;
};

/// Has the host make its own tables, to compare ours with.
class StockOracle {
public:
  virtual ~StockOracle() = default;
  /// Makes it ask for the index.
  virtual void preload(FileHandle File) = 0;
  virtual void buildIndex(IndexHandle Index) = 0;
  virtual void compareAddressMap(FileHandle File, DifferenceReport Report) = 0;
  virtual bool hasSameDies(FileHandle File, uint32_t Unit, DieRef Root) = 0;
  virtual bool hasSameLines(FileHandle File, UnitHandle Unit) = 0;
  /// Takes the mutex itself. False if the module is gone, or no longer has just
  /// the \p Count symbols that it was given.
  virtual bool compareSymbols(const HostModule &Module, size_t Count,
                              DifferenceReport Report) = 0;
};

//===-- For our workers ---------------------------------------------------===//

/// All that a worker may have the host do. No two may be in one unit, but for
/// findDie in a unit that needs no link to a skeleton.
class HostWorker {
public:
  virtual ~HostWorker() = default;
  virtual void linkSplitUnit(uint32_t UnitNumber) = 0;
  /// Has it find the DIE, and no more.
  virtual void findDie(IndexHandle Index, HostRow Row) = 0;
  /// Has it read the DIEs of the address's unit, and list its functions.
  virtual void findFunctionAt(uint64_t Address) = 0;
  virtual bool parseLineTable(UnitHandle Unit) = 0;
};

/// Lets workers into the host, for a thread that holds the module's mutex and
/// waits for them.
class WorkerGate {
public:
  using Body = llvm::function_ref<void(HostWorker &, size_t Item)>;

  virtual ~WorkerGate() = default;
  /// Whether more than the calling thread can be inside \p File.
  virtual bool admitsWorkers(FileHandle File) = 0;
  /// Whether they can call findFunctionAt side by side.
  virtual bool admitsFunctionSearch(const ObjectInfo &Object) = 0;
  /// Calls \p Work for each item, on as many threads as \p File admits.
  virtual void run(FileHandle File, size_t Items, Body Work) = 0;
};

struct Host {
  NamePool &Pool;
  Statistics &Counters;
  Debuggers &User;
  ObjectFiles &Objects;
  NameIndexes &Indexes;
  SplitUnits &Splits;
  UnitTables &Units;
  StockOracle &Stock;
  WorkerGate &Workers;
};

} // namespace fastindex::plugin

#endif
