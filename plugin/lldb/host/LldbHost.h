#ifndef FASTINDEX_PLUGIN_LLDB_HOST_LLDBHOST_H
#define FASTINDEX_PLUGIN_LLDB_HOST_LLDBHOST_H

#include "lldb/API/SBDebugger.h"
#include "lldb/host/Hooks.h"
#include "lldb/host/StringPool.h"

namespace fastindex::plugin {

/// The LLDB that we are loaded into. The seam must be installed.
class LldbHost final : public Host {
public:
  /// False if it is known already.
  bool addDebugger(lldb::SBDebugger &Debugger);
  /// Until this has succeeded, preloads is false.
  llvm::Error watchSettings(lldb::SBDebugger &Debugger);
  /// Until this has succeeded, debugFilePlaces has only the default.
  llvm::Error watchSearchPaths(lldb::SBDebugger &Debugger);
  /// These must succeed before demangler, and a direct internAll, are called.
  llvm::Error findDemangler();
  llvm::Error findStringPool() { return Pool.find(); }
  /// Tells \p Target of each index that the debugger's targets already have.
  static void findIndexes(lldb::SBDebugger &Debugger, Hooks &Target);

  Rules indexRules() const override;
  bool preloads() const override;
  AltSearch debugFilePlaces() override;
  void warn(const llvm::Twine &Message) override;
  bool isInterrupted() override;
  std::unique_ptr<ProgressBar> showProgress(std::string Subject) override;
  const char *intern(llvm::StringRef Text) override;
  llvm::Expected<std::vector<const char *>>
  internAll(llvm::ArrayRef<symbols::Name> Texts, bool Directly) override;
  uint64_t pooledBytes() const override { return Pool.ownBytes(); }

  symbols::NameRules nameRules() const override;
  const symbols::Demangler &demangler() const override { return Demangling; }
  double symbolSeconds(const void *Module) override;
  bool
  compareSymbols(const void *Module, size_t Count,
                 llvm::function_ref<void(const llvm::Twine &)> Report) override;

  ObjectInfo describe(FileHandle File, bool IsSplit) override;
  SectionInfo turnLinkIntoStrings(FileHandle File) override;
  std::string objectPath(FileHandle File) override;
  std::recursive_mutex &moduleMutex(FileHandle File) override;
  OwnedBytes readSection(SectionHandle Which) override;
  void markLoadedFromCache(FileHandle File) override;
  void preload(FileHandle File) override;

  StockIndexState inspect(IndexHandle Index) override;
  void addIndexTime(IndexHandle Index, double Seconds) override;
  void buildStockTables(IndexHandle Index) override;

  std::vector<FileHandle> splitFiles(FileHandle File) override;
  void openDwos(FileHandle File) override;
  void readUnitHeaders(FileHandle File) override;
  void readPackageHeaders(FileHandle File) override;
  uint32_t countCompileUnits(FileHandle File) override;
  std::vector<std::optional<HostUnit>> compileUnits(FileHandle File) override;
  std::optional<UnitHandle> unitAt(FileHandle File, uint64_t Address) override;

  std::unique_ptr<StockAddressMap>
  makeAddressMap(llvm::ArrayRef<UnitRange> Sorted) override;
  void compareAddressMap(
      FileHandle File,
      llvm::function_ref<void(const llvm::Twine &)> Report) override;

  size_t countUnits(FileHandle File) override;
  bool hasDies(FileHandle File, uint32_t Unit) override;
  void giveDies(FileHandle File, uint32_t Unit,
                std::vector<StockDie> Dies) override;
  bool hasStockDies(FileHandle File, uint32_t Unit, DieRef Root) override;

  bool hasLines(UnitHandle Unit) override;
  void giveLines(UnitHandle Unit, std::vector<StockLine> Lines) override;
  bool hasStockLines(FileHandle File, UnitHandle Unit) override;

  bool admitsWorkers(FileHandle File) override;
  bool guardsRanges() const override;
  bool linksAllUnits() const override;
  void asWorker(llvm::function_ref<void()> Work) override;
  void linkSplitUnit(FileHandle File, uint32_t UnitNumber) override;
  void findDie(IndexHandle Index, StockRow Row) override;
  bool parseLineTable(FileHandle File, UnitHandle Unit) override;
  void findFunctionAt(FileHandle File, uint64_t Address) override;

private:
  std::vector<lldb::SBDebugger> liveDebuggers();

  std::mutex Mutex;
  /// Not the objects, which would keep a destroyed debugger alive.
  std::vector<lldb::user_id_t> DebuggerIds;
  std::function<bool()> PreloadsSymbols, LoadsOnDemand;
  std::function<std::vector<std::string>()> SearchPaths;
  symbols::Demangler Demangling = symbols::Demangler::own();
  StringPool Pool;
};

} // namespace fastindex::plugin

#endif
