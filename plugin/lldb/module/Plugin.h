#ifndef FASTINDEX_PLUGIN_LLDB_MODULE_PLUGIN_H
#define FASTINDEX_PLUGIN_LLDB_MODULE_PLUGIN_H

#include "lldb/host/Hooks.h"
#include "lldb/symbols/SymbolLoader.h"
#include "llvm/ADT/DenseMap.h"

namespace fastindex::plugin {

class BorrowedObject;
class ModuleState;

/// A module whose DWARF the host does not read.
struct RejectedFile {
  std::weak_ptr<const void> Module;
  std::string ModulePath, Path, Reason;
};

/// The plugin's state, which all debuggers of a process share. Thread-safe.
class Plugin final : public Hooks {
public:
  Plugin(Host &Debugger, const Settings &Chosen);
  ~Plugin() override;

  Host &host() const { return Debugger; }
  bool uses(Feature Which) const { return Switches.uses(Which); }
  std::shared_ptr<const Settings> settings() const;
  void changeSettings(const Settings &New);

  /// Visits the modules that are alive, oldest first, each with its mutex held.
  void forEachModule(llvm::function_ref<void(ModuleState &)> Visit);
  /// Of the modules that are alive, oldest first.
  std::vector<SymbolStatus> symbolTables();
  std::vector<RejectedFile> rejectedFiles();
  uint64_t symbolSearches() const { return SymbolSearches; }

  /// Runs \p Body, which may make the host's worker calls, on as many threads
  /// as \p File admits. Hold the module's mutex.
  void parallelInside(FileHandle File, size_t Items,
                      llvm::function_ref<void(size_t)> Body) const;
  unsigned workersInside(FileHandle File) const;

  /// The budget for reading ahead, in bytes of `.debug_info`. False, and
  /// nothing is taken, if too little is left.
  bool takeReadAhead(uint64_t Size);
  void returnReadAhead(uint64_t Size) { ReadAheadTaken -= Size; }

  Features &features() override { return Switches; }
  void fileOpened(FileHandle File) override;
  void fileRejected(FileHandle File) override;
  void fileClosed(FileHandle File) override;
  bool wasSavedToCache(FileHandle File) override;
  std::optional<OwnedBytes> sectionContent(SectionHandle Which) override;
  void fillSymbols(StockSymbols &Table) override;
  llvm::Expected<std::vector<uint32_t>>
  searchSymbols(StockFunctions &Table,
                const lookup::Matches &Question) override;
  void indexFound(FileHandle File, IndexHandle Index) override;
  bool preload(FileHandle File, IndexHandle Index) override;
  bool lookUp(FileHandle File, IndexHandle Index, const Lookup &Question,
              LookupAnswer Answer) override;
  void needsAddressMap(FileHandle File) override;
  void needsUnit(FileHandle File, uint32_t UnitNumber) override;
  void needsLines(FileHandle File, HostUnit Unit) override;
  void fileLoaded(FileHandle File) override;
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

  Host &Debugger;
  Features Switches;
  std::atomic<uint64_t> SymbolSearches = 0, ReadAheadTaken = 0;
  /// Guards the rest. No other lock is taken while it is held.
  mutable std::mutex Mutex;
  std::shared_ptr<const Settings> Chosen;
  uint64_t Arrivals = 0;
  llvm::DenseMap<FileHandle, Entry> Modules;
  llvm::DenseMap<SectionHandle, std::shared_ptr<BorrowedObject>> Providers;
  std::vector<SymbolStatus> SymbolTables;
  std::vector<RejectedFile> Rejected;
};

} // namespace fastindex::plugin

#endif
