// What the plugin asks of the debugger, in terms that show nothing of how LLDB
// is built. LldbHost.cpp is the real one, and the unit tests have a fake.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOST_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOST_H

#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/Inflate.h"
#include "fastindex/dwarf/UnitRanges.h"
#include "fastindex/index/Rules.h"
#include "fastindex/symbols/Demangler.h"
#include "lldb/host/StockRow.h"
#include "lldb/host/StockSymbols.h"
#include <mutex>

namespace fastindex::plugin {

/// A DWARF symbol file, a section and a compile unit of the host's.
enum class FileHandle : uintptr_t {};
enum class SectionHandle : uintptr_t {};
enum class UnitHandle : uintptr_t {};

/// One of its name indexes.
struct IndexHandle {
  uintptr_t Object;
  /// It serves only what `.debug_names` leaves out.
  bool IsBesideTable;
};

struct SectionInfo {
  /// Null if there is no such section.
  std::shared_ptr<const void> Owner;
  SectionHandle Handle{};
  uint64_t FileOffset = 0, FileSize = 0;
  bool IsCompressed = false;
  /// It comes from the symbol file's own object file.
  bool IsOwn = false;

  explicit operator bool() const { return Owner != nullptr; }
};

/// The object file of a symbol file, and the sections that LLDB would read.
struct ObjectInfo {
  std::string Path, ModulePath;
  std::weak_ptr<const void> Module;
  /// Lives as long as the module.
  std::recursive_mutex *ModuleMutex = nullptr;
  /// Of the object in its file.
  uint64_t Offset = 0;
  OwnedBytes Content;
  bool LittleEndian = true;
  uint8_t AddressSize = 8;
  std::array<SectionInfo, NumSectionKinds> Sections;
  bool HasDebugNames = false, HasAppleTables = false;
  /// As after `dwz -m`.
  bool NamesSharedFile = false;
  /// One of the object files of a Mach-O debug map.
  bool InDebugMap = false;
  /// LLDB believes no row of a line table below it. Zero if there is no code.
  uint64_t FirstCodeAddress = 0;

  const SectionInfo &operator[](SectionKind Kind) const {
    return Sections[size_t(Kind)];
  }
};

struct StockIndexState {
  /// The host has built its own tables.
  bool IsIndexed = false;
  StockTables Tables;
  /// What `.debug_names` covers, sorted.
  std::vector<uint64_t> CoveredUnits, CoveredSignatures;
};

struct HostUnit {
  UnitHandle Handle;
  /// Among all the units of its file, type units included.
  uint64_t Number;
};

/// Ends when it is destroyed.
class ProgressBar {
public:
  virtual ~ProgressBar() = default;
  virtual void show(double Fraction) = 0;
};

/// The host's own form of a map from address to unit.
class StockAddressMap {
public:
  virtual ~StockAddressMap() = default;
  /// \p File must have none yet.
  virtual void moveInto(FileHandle File) = 0;
};

/// Unless a method says otherwise, call it on a thread of the host's, with the
/// module's mutex held.
class Host {
public:
  virtual ~Host() = default;

  virtual Rules indexRules() const = 0;
  /// Whether a new module's index is asked for at once. If the user has said no
  /// to that, we do no work ahead of need either.
  virtual bool preloads() const = 0;
  /// Where the user has said that debug files are.
  virtual AltSearch debugFilePlaces() = 0;
  virtual void warn(const llvm::Twine &Message) = 0;
  virtual bool isInterrupted() = 0;
  virtual std::unique_ptr<ProgressBar> showProgress(std::string Subject) = 0;
  /// The pointer that `ConstString` has for \p Text. For any thread.
  virtual const char *intern(llvm::StringRef Text) = 0;
  /// The same for many, on all threads. Null stays null. \p Directly bypasses
  /// the host's API.
  virtual llvm::Expected<std::vector<const char *>>
  internAll(llvm::ArrayRef<symbols::Name> Texts, bool Directly) = 0;
  /// Of what was interned directly. The host's statistics leave these out.
  virtual uint64_t pooledBytes() const = 0;

  virtual symbols::NameRules nameRules() const = 0;
  virtual const symbols::Demangler &demangler() const = 0;
  // These take the locks that they need. \p Module must be alive.
  /// The time that has gone to its symbols, in the host's code or ours.
  virtual double symbolSeconds(const void *Module) = 0;
  /// Has the host make its own table, and reports what differs. False if the
  /// table no longer has just the \p Count symbols that it was given.
  virtual bool
  compareSymbols(const void *Module, size_t Count,
                 llvm::function_ref<void(const llvm::Twine &)> Report) = 0;

  virtual ObjectInfo describe(FileHandle File, bool IsSplit) = 0;
  /// For a file without `.debug_str`: has the host read the section that names
  /// the shared file in its place. None if the host does not keep that one.
  virtual SectionInfo turnLinkIntoStrings(FileHandle File) = 0;
  virtual std::string objectPath(FileHandle File) = 0;
  /// Needs no lock.
  virtual std::recursive_mutex &moduleMutex(FileHandle File) = 0;
  /// As the host reads it: inflated and relocated.
  virtual OwnedBytes readSection(SectionHandle Which) = 0;
  virtual void markLoadedFromCache(FileHandle File) = 0;
  /// Makes the host ask for the index.
  virtual void preload(FileHandle File) = 0;

  virtual StockIndexState inspect(IndexHandle Index) = 0;
  /// To what `statistics dump` reports.
  virtual void addIndexTime(IndexHandle Index, double Seconds) = 0;
  virtual void buildStockTables(IndexHandle Index) = 0;

  /// The package, which it looks for now, or the `.dwo` files that are open.
  virtual std::vector<FileHandle> splitFiles(FileHandle File) = 0;
  virtual void openDwos(FileHandle File) = 0;
  /// splitFiles links every skeleton, and gives a package only if one was
  /// linked to it. A DIE in a package must then never be named by its skeleton.
  virtual bool linksAllUnits() const = 0;
  /// These have it set up what all units share, which it does without a lock.
  /// Call them before workers enter.
  virtual void readUnitHeaders(FileHandle File) = 0;
  virtual void readPackageHeaders(FileHandle File) = 0;
  /// If there are type units, this also renumbers the compile units.
  virtual uint32_t countCompileUnits(FileHandle File) = 0;
  /// Has it make all of them, in order. None where it cannot.
  virtual std::vector<std::optional<HostUnit>>
  compileUnits(FileHandle File) = 0;
  /// The unit in which it looks for a file address.
  virtual std::optional<UnitHandle> unitAt(FileHandle File,
                                           uint64_t Address) = 0;

  /// For any thread.
  virtual std::unique_ptr<StockAddressMap>
  makeAddressMap(llvm::ArrayRef<UnitRange> Sorted) = 0;
  /// Has the host make its own, and reports what differs from the one it has.
  virtual void
  compareAddressMap(FileHandle File,
                    llvm::function_ref<void(const llvm::Twine &)> Report) = 0;

  /// Of both sections. Units are numbered in that order.
  virtual size_t countUnits(FileHandle File) = 0;
  virtual bool hasDies(FileHandle File, uint32_t Unit) = 0;
  /// Does nothing if the unit has them already.
  virtual void giveDies(FileHandle File, uint32_t Unit,
                        std::vector<StockDie> Dies) = 0;
  /// Has the host read a unit's DIEs itself, and compares with those it has.
  virtual bool hasStockDies(FileHandle File, uint32_t Unit, DieRef Root) = 0;

  // The same for a line table, but giveLines needs a unit that has none.
  virtual bool hasLines(UnitHandle Unit) = 0;
  virtual void giveLines(UnitHandle Unit, std::vector<StockLine> Lines) = 0;
  virtual bool hasStockLines(FileHandle File, UnitHandle Unit) = 0;

  /// Whether our workers can be inside \p File at all.
  virtual bool admitsWorkers(FileHandle File) = 0;
  /// Whether they can read `.debug_ranges` side by side.
  virtual bool guardsRanges() const = 0;
  /// On a worker: runs \p Work for a thread that holds the module's mutex and
  /// waits. Only the four methods below may be called in it, and never on one
  /// unit from two workers.
  virtual void asWorker(llvm::function_ref<void()> Work) = 0;
  /// Has it find the split unit of a unit of the main file, if there is one.
  virtual void linkSplitUnit(FileHandle File, uint32_t UnitNumber) = 0;
  /// Has it find the DIE, and no more. Two workers may be in a unit that needs
  /// no link to a skeleton.
  virtual void findDie(IndexHandle Index, StockRow Row) = 0;
  virtual bool parseLineTable(FileHandle File, UnitHandle Unit) = 0;
  /// Has it read the DIEs of the address's unit, and list its functions.
  virtual void findFunctionAt(FileHandle File, uint64_t Address) = 0;
};

} // namespace fastindex::plugin

#endif
