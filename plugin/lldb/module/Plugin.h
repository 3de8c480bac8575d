#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_PLUGIN_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_PLUGIN_H

#include "lldb/contract/Hooks.h"
#include "lldb/object/Context.h"
#include "lldb/symbols/SymbolLoader.h"
#include "llvm/ADT/MapVector.h"

namespace fastindex::plugin {

class BorrowedObject;
class ModuleState;

/// A module whose DWARF the host does not read.
struct RejectedFile {
  ModuleRef Module;
  std::string Path, Reason;
};

/// The plugin's state, which all debuggers of a process share. Thread-safe.
class Plugin final : public Hooks {
public:
  Plugin(const Host &Lldb, Features &Switches, const Settings &Chosen);
  ~Plugin() override;

  Context &context() { return Shared; }

  /// Visits the modules that are alive, oldest first, each with its mutex held.
  void forEachModule(llvm::function_ref<void(ModuleState &)> Visit);
  /// Of the modules that are alive, oldest first.
  std::vector<SymbolStatus> symbolTables();
  std::vector<RejectedFile> rejectedFiles();
  uint64_t symbolSearches() const { return SymbolSearches; }
  uint64_t repairedClasses() const { return RepairedClasses; }

  const Features &features() const override { return Shared.features(); }
  void fileOpened(FileHandle File) override;
  std::shared_ptr<const HostAbbrevs> abbreviations(FileHandle File) override;
  void fileRejected(FileHandle File) override;
  void fileClosed(FileHandle File) override;
  bool wasSavedToCache(FileHandle File) override;
  std::optional<OwnedBytes> sectionContent(SectionHandle Which) override;
  MovedDwarf *movedDwarf(FileHandle File) override;
  CacheOutcome fillSymbols(EmptySymtab &Table) override;
  llvm::Expected<std::vector<uint32_t>>
  searchSymbols(SymtabFunctions &Table,
                const lookup::Matches &Question) override;
  void indexFound(FileHandle File, IndexHandle Index) override;
  bool preload(FileHandle File, IndexHandle Index) override;
  bool lookUp(FileHandle File, IndexHandle Index, const Lookup &Question,
              LookupAnswer Answer) override;
  std::optional<IndexHandle> indexWithRust(FileHandle File) override;
  std::vector<std::string> rustPaths(FileHandle File,
                                     llvm::StringRef Typed) override;
  void needsAddressMap(FileHandle File) override;
  void needsUnit(FileHandle File, uint32_t UnitNumber,
                 uint64_t Address) override;
  void needsLines(FileHandle File, HostUnit Unit) override;
  void needsSplitUnits(FileHandle File) override;
  void fileLoaded(FileHandle File) override;
  void parseType(TypeParser &Parser) override;
  bool placeBreakpoint(FileHandle File, LineBreakpoint &Pending) override;
  void searchLines(FileHandle File, const LineQuery &Query,
                   llvm::function_ref<uint64_t(const UnitSet &)> Search,
                   KeptAnswer AnswerOf = nullptr) override;

private:
  struct Entry {
    uint64_t Arrival = 0;
    std::shared_ptr<ModuleState> Module;
  };

  std::shared_ptr<BorrowedObject> borrow(FileHandle File) const;
  std::shared_ptr<ModuleState> find(FileHandle File) const;
  std::shared_ptr<ModuleState> add(std::shared_ptr<ModuleState> Module);
  /// Adds a file that the host opened before the plugin was loaded.
  std::shared_ptr<ModuleState> findOrAdd(FileHandle File);
  /// Hold Mutex.
  void dropOldSymbolTables();

  Context Shared;
  const Host &Lldb = Shared.Lldb;
  std::atomic<uint64_t> SymbolSearches = 0, RepairedClasses = 0;
  /// Guards the rest. No other lock is taken while it is held.
  mutable std::mutex Mutex;
  uint64_t Arrivals = 0;
  llvm::DenseMap<FileHandle, Entry> Modules;
  llvm::DenseMap<SectionHandle, std::shared_ptr<BorrowedObject>> Providers;
  /// By the id of the module.
  llvm::MapVector<uintptr_t, SymbolStatus> SymbolTables;
  std::vector<RejectedFile> Rejected;
};

} // namespace fastindex::plugin

#endif
