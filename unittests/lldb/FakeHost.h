// A debugger that has the plugin's view of LLDB, and nothing else.

#ifndef FASTINDEX_UNITTESTS_LLDB_FAKEHOST_H
#define FASTINDEX_UNITTESTS_LLDB_FAKEHOST_H

#include "fastindex/support/WorkerPool.h"
#include "lldb/contract/Host.h"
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

  static inline std::atomic<uintptr_t> LastId = 0;
  const uintptr_t Id = ++LastId;
  Sections Data;
  /// What the file at `Data.Path` holds, if there is one.
  std::string Content;
  uint32_t Units = 0;
  IndexState Stock;
  std::recursive_mutex Mutex;

  // What the plugin has had the host do.
  bool LoadedFromCache = false;
  std::atomic<uint64_t> IndexTime = 0;
  std::optional<std::vector<UnitRange>> AddressMap;
  std::map<uint32_t, std::vector<HostDie>> Dies;
  std::atomic<unsigned> DiesFound = 0, LineTablesRead = 0, FunctionsFound = 0;
};

struct WatchedModule : HostModule {
  explicit WatchedModule(FakeModule &Module)
      : HostModule(Module.Id, Module.Data.Path), Weak(Module.weak_from_this()) {
  }
  std::shared_ptr<const void> keepAlive() const override { return Weak.lock(); }
  bool isGone() const override { return Weak.expired(); }

  std::weak_ptr<const void> Weak;
};

class FakeHost final : public NamePool,
                       Statistics,
                       Debuggers,
                       ObjectFiles,
                       NameIndexes,
                       SplitUnits,
                       UnitTables,
                       StockOracle,
                       WorkerGate {
public:
  std::atomic<bool> Interrupted = false;
  const Host Lldb{*this, *this, *this, *this, *this,
                  *this, *this, *this, *this};

  Rules rules() const override { return {}; }
  bool preloads() const override { return true; }
  DebugSearch debugFilePlaces() override { return {}; }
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
  llvm::Expected<std::vector<Pooled>>
  internAll(llvm::ArrayRef<Batch> Batches) override {
    ++BulkInterns;
    std::vector<Pooled> All(Batches.size());
    for (auto [Texts, Own] : llvm::zip(Batches, All))
      for (const symbols::Name &Each : Texts)
        Own.push_back(Each.Data ? intern(Each.text()) : nullptr);
    return All;
  }
  unsigned BulkInterns = 0;

  double symbolSeconds(const HostModule &) override { return 0; }
  bool compareSymbols(const HostModule &, size_t, DifferenceReport) override {
    ADD_FAILURE();
    return false;
  }

  ObjectInfo describe(FileHandle File, bool) override {
    FakeModule &Module = of(File);
    auto Content = std::make_shared<std::string>(Module.Content);
    ObjectInfo Info{Module.Data.Path, Module.Data.Path,
                    std::make_shared<WatchedModule>(Module),
                    &moduleMutex(File)};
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
  HostMutex &moduleMutex(FileHandle File) override {
    return HostMutex::of(of(File).Mutex);
  }
  OwnedBytes readSection(SectionHandle Which) override {
    return *std::bit_cast<OwnedBytes *>(Which);
  }
  void markLoadedFromCache(FileHandle File) override {
    of(File).LoadedFromCache = true;
  }
  void preload(FileHandle) override { ADD_FAILURE(); }

  IndexState inspect(IndexHandle Index) override { return of(Index).Stock; }
  void addIndexTime(IndexHandle Index, uint64_t Microseconds) override {
    of(Index).IndexTime += Microseconds;
  }
  void addParseTime(FileHandle, uint64_t) override {}
  void buildIndex(IndexHandle) override { ADD_FAILURE(); }
  DieRef refInDwp(const Row &Entry) const override { return Entry.Ref; }

  llvm::Expected<std::vector<FileHandle>> splitFiles(FileHandle) override {
    return std::vector<FileHandle>();
  }
  void openDwos(FileHandle) override {}
  void link(FileHandle, uint32_t) override { EXPECT_FALSE(IsWorker); }
  void readDwpHeaders(FileHandle) override { EXPECT_FALSE(IsWorker); }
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

  struct CopiedMap : HostAddressMap {
    void fill(llvm::ArrayRef<UnitRange> Sorted) override { Ranges = Sorted; }
    std::vector<UnitRange> Ranges;
  };
  std::unique_ptr<HostAddressMap> newAddressMap() override {
    return std::make_unique<CopiedMap>();
  }
  void giveAddressMap(FileHandle File, HostAddressMap &Map) override {
    of(File).AddressMap = static_cast<CopiedMap &>(Map).Ranges;
  }
  void compareAddressMap(FileHandle, DifferenceReport) override {
    ADD_FAILURE();
  }

  size_t countUnits(FileHandle File) override { return of(File).Units; }
  bool hasDies(FileHandle File, uint32_t Unit) override {
    return of(File).Dies.contains(Unit);
  }
  void giveDies(FileHandle File, uint32_t Unit,
                std::vector<HostDie> Dies) override {
    EXPECT_FALSE(IsWorker);
    of(File).Dies.try_emplace(Unit, std::move(Dies));
  }
  bool hasSameDies(FileHandle, uint32_t, DieRef) override {
    ADD_FAILURE();
    return false;
  }

  bool hasLines(UnitHandle) override { return false; }
  void giveLines(UnitHandle, std::vector<HostLine>) override { ADD_FAILURE(); }
  bool hasSameLines(FileHandle, UnitHandle) override {
    ADD_FAILURE();
    return false;
  }

  bool admitsWorkers(FileHandle) override { return true; }
  bool admitsFunctionSearch(const ObjectInfo &) override { return true; }
  void run(FileHandle File, size_t Items, Body Work) override {
    struct Counter : HostWorker {
      Counter(FakeModule &Module, bool IsAlone)
          : Module(Module), IsAlone(IsAlone) {}
      void linkSplitUnit(uint32_t) override {}
      void findDie(IndexHandle, HostRow) override { ++Module.DiesFound; }
      // The first of each of these makes what the others share.
      void findFunctionAt(uint64_t) override {
        EXPECT_TRUE(Module.FunctionsFound++ || IsAlone);
      }
      bool parseLineTable(UnitHandle) override {
        EXPECT_TRUE(Module.LineTablesRead++ || IsAlone);
        return true;
      }

      FakeModule &Module;
      bool IsAlone;
    } Worker(of(File), Items == 1);
    parallelFor(Items, [&](size_t I) {
      IsWorker = true;
      Work(Worker, I);
      IsWorker = false;
    });
  }

private:
  static FakeModule &of(FileHandle File) {
    return *std::bit_cast<FakeModule *>(File);
  }
  static FakeModule &of(IndexHandle Index) {
    return of(FileHandle(Index.Object));
  }

  static inline thread_local bool IsWorker = false;
  std::mutex PoolMutex;
  llvm::StringSet<> Pool;
};

} // namespace fastindex::test

#endif
