// A debugger that has the plugin's view of LLDB, and nothing else.

#ifndef FASTINDEX_UNITTESTS_LLDB_FAKEHOST_H
#define FASTINDEX_UNITTESTS_LLDB_FAKEHOST_H

#include "lldb/host/Host.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <atomic>
#include <gtest/gtest.h>
#include <map>

namespace fastindex::test {

using namespace plugin;

struct FakeModule : std::enable_shared_from_this<FakeModule> {
  explicit FakeModule(Sections Data) : Data(std::move(Data)) {}

  FileHandle file() { return std::bit_cast<FileHandle>(this); }
  IndexHandle index() { return {uintptr_t(file()), false}; }

  Sections Data;
  /// What the file at `Data.Path` holds, if there is one.
  std::string Content;
  uint32_t Units = 0;
  StockIndexState Stock;
  std::recursive_mutex Mutex;

  // What the plugin has had the host do.
  bool LoadedFromCache = false;
  double IndexSeconds = 0;
  std::optional<std::vector<UnitRange>> AddressMap;
  std::map<uint32_t, std::vector<StockDie>> Dies;
  std::atomic<unsigned> DiesFound = 0, LineTablesRead = 0, FunctionsFound = 0;
};

class FakeHost final : public Host {
public:
  std::atomic<bool> Interrupted = false;

  Rules indexRules() const override { return {}; }
  bool preloads() const override { return true; }
  AltSearch debugFilePlaces() override { return {}; }
  void warn(const llvm::Twine &Message) override {
    ADD_FAILURE() << Message.str();
  }
  bool isInterrupted() override { return Interrupted; }
  std::unique_ptr<ProgressBar> showProgress(std::string) override {
    struct Unseen : ProgressBar {
      void show(double Fraction) override { EXPECT_LE(Fraction, 1); }
    };
    return std::make_unique<Unseen>();
  }
  const char *intern(llvm::StringRef Text) override {
    std::lock_guard Lock(PoolMutex);
    return Pool.insert(Text).first->getKeyData();
  }

  uint64_t pooledBytes() const override { return 0; }
  llvm::Expected<std::vector<const char *>>
  internAll(llvm::ArrayRef<symbols::Name> Texts, bool) override {
    std::vector<const char *> Pooled;
    for (const symbols::Name &Each : Texts)
      Pooled.push_back(Each.Data ? intern(Each.text()) : nullptr);
    return Pooled;
  }

  symbols::NameRules nameRules() const override { return {}; }
  const symbols::Demangler &demangler() const override { return Demangling; }
  double symbolSeconds(const void *) override { return 0; }
  bool compareSymbols(const void *, size_t,
                      llvm::function_ref<void(const llvm::Twine &)>) override {
    ADD_FAILURE();
    return false;
  }

  ObjectInfo describe(FileHandle File, bool) override {
    FakeModule &Module = of(File);
    auto Content = std::make_shared<std::string>(Module.Content);
    ObjectInfo Info{Module.Data.Path, Module.Data.Path, Module.weak_from_this(),
                    &Module.Mutex};
    Info.Content = {llvm::arrayRefFromStringRef(*Content), Content};
    // As in LLDB, the bytes outlive the module.
    auto Owner = std::make_shared<Sections>(Module.Data);
    for (auto [Section, Data] : llvm::zip(Info.Sections, Module.Data.Data)) {
      if (Data.empty())
        continue;
      auto Held = std::make_shared<OwnedBytes>(Data, Owner);
      Section = {Held,
                 std::bit_cast<SectionHandle>(Held.get()),
                 0,
                 Data.size(),
                 /*IsCompressed=*/false,
                 /*IsOwn=*/true};
    }
    return Info;
  }
  SectionInfo turnLinkIntoStrings(FileHandle) override { return {}; }
  std::string objectPath(FileHandle File) override {
    return of(File).Data.Path;
  }
  std::recursive_mutex &moduleMutex(FileHandle File) override {
    return of(File).Mutex;
  }
  OwnedBytes readSection(SectionHandle Which) override {
    return *std::bit_cast<OwnedBytes *>(Which);
  }
  void markLoadedFromCache(FileHandle File) override {
    of(File).LoadedFromCache = true;
  }
  void preload(FileHandle) override { ADD_FAILURE(); }

  StockIndexState inspect(IndexHandle Index) override {
    return of(Index).Stock;
  }
  void addIndexTime(IndexHandle Index, double Seconds) override {
    of(Index).IndexSeconds += Seconds;
  }
  void buildStockTables(IndexHandle) override { ADD_FAILURE(); }

  std::vector<FileHandle> splitFiles(FileHandle) override { return {}; }
  void openDwos(FileHandle) override {}
  void readUnitHeaders(FileHandle) override { EXPECT_FALSE(IsWorker); }
  void readPackageHeaders(FileHandle) override { EXPECT_FALSE(IsWorker); }
  uint32_t countCompileUnits(FileHandle File) override {
    return of(File).Units;
  }
  std::vector<std::optional<HostUnit>> compileUnits(FileHandle File) override {
    std::vector<std::optional<HostUnit>> Units;
    for (uint64_t Number = 0; Number < of(File).Units; ++Number)
      Units.emplace_back(HostUnit{UnitHandle(Number), Number});
    return Units;
  }
  /// Unit N has the addresses from N * 0x100.
  std::optional<UnitHandle> unitAt(FileHandle, uint64_t Address) override {
    EXPECT_FALSE(IsWorker);
    return UnitHandle(Address / 0x100);
  }

  std::unique_ptr<StockAddressMap>
  makeAddressMap(llvm::ArrayRef<UnitRange> Sorted) override {
    struct Copy : StockAddressMap {
      explicit Copy(llvm::ArrayRef<UnitRange> Sorted) : Ranges(Sorted) {}
      void moveInto(FileHandle File) override { of(File).AddressMap = Ranges; }
      std::vector<UnitRange> Ranges;
    };
    return std::make_unique<Copy>(Sorted);
  }
  void
  compareAddressMap(FileHandle,
                    llvm::function_ref<void(const llvm::Twine &)>) override {
    ADD_FAILURE();
  }

  size_t countUnits(FileHandle File) override { return of(File).Units; }
  bool hasDies(FileHandle File, uint32_t Unit) override {
    return of(File).Dies.contains(Unit);
  }
  void giveDies(FileHandle File, uint32_t Unit,
                std::vector<StockDie> Dies) override {
    EXPECT_FALSE(IsWorker);
    of(File).Dies.try_emplace(Unit, std::move(Dies));
  }
  bool hasStockDies(FileHandle, uint32_t, DieRef) override {
    ADD_FAILURE();
    return false;
  }

  bool hasLines(UnitHandle) override { return false; }
  void giveLines(UnitHandle, std::vector<StockLine>) override { ADD_FAILURE(); }
  bool hasStockLines(FileHandle, UnitHandle) override {
    ADD_FAILURE();
    return false;
  }

  bool admitsWorkers(FileHandle) override { return true; }
  bool linksAllUnits() const override { return false; }
  bool guardsRanges() const override { return true; }
  void asWorker(llvm::function_ref<void()> Work) override {
    IsWorker = true;
    Work();
    IsWorker = false;
  }
  void linkSplitUnit(FileHandle, uint32_t) override {}
  void findDie(IndexHandle Index, StockRow) override {
    EXPECT_TRUE(IsWorker);
    ++of(Index).DiesFound;
  }
  bool parseLineTable(FileHandle File, UnitHandle) override {
    // The first makes what the others share.
    EXPECT_EQ(of(File).LineTablesRead++ > 0, IsWorker);
    return true;
  }
  void findFunctionAt(FileHandle File, uint64_t) override {
    EXPECT_TRUE(IsWorker);
    ++of(File).FunctionsFound;
  }

private:
  static FakeModule &of(FileHandle File) {
    return *std::bit_cast<FakeModule *>(File);
  }
  static FakeModule &of(IndexHandle Index) {
    return of(FileHandle(Index.Object));
  }

  static inline thread_local bool IsWorker = false;
  symbols::Demangler Demangling = symbols::Demangler::own();
  std::mutex PoolMutex;
  llvm::StringSet<> Pool;
};

} // namespace fastindex::test

#endif
