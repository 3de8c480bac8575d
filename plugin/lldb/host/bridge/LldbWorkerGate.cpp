#include "fastindex/support/WorkerPool.h"
#include "lldb/host/bridge/LldbHost.h"
#include "lldb/host/bridge/PrivateMutex.h"
#include "lldb/host/undeclared/DwarfIndex.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

using access::real;

struct LldbWorker final : HostWorker {
  explicit LldbWorker(FileHandle File) : File(File) {}

  void linkSplitUnit(uint32_t UnitNumber) override {
    splitUnits().link(File, UnitNumber);
  }
  void findDie(IndexHandle Index, HostRow Row) override {
    DwarfIndex(Index).findDie(Row);
  }
  void findFunctionAt(uint64_t Address) override {
    access::findFunctionAt(real(File), Address);
  }
  bool parseLineTable(UnitHandle Unit) override {
    return access::parseLineTable(real(File), real(Unit));
  }

  FileHandle File;
};

class LldbWorkerGate final : public WorkerGate {
  /// A subclass, such as WebAssembly's, has a vtable of its own with no hooks.
  /// A worker would wait for the real mutex for ever.
  bool admitsWorkers(FileHandle File) override {
    return seam::vtable(Class::SymbolFile).isOf(&real(File));
  }

  bool admitsFunctionSearch(const ObjectInfo &Object) override {
    return seam::layout().GuardsRanges || !Object[SectionKind::Ranges];
  }

  void run(FileHandle File, size_t Items, Body Work) override {
    // LLDB sets up what all units share without a lock.
    access::readUnitHeaders(real(File));
    LldbWorker Worker(File);
    parallelFor(Items, admitsWorkers(File) ? threadLimit() : 1,
                [&](size_t I, unsigned) {
                  withPrivateMutex([&] { Work(Worker, I); });
                });
  }
};

} // namespace

WorkerGate &workerGate() {
  static WorkerGate &Only = *new LldbWorkerGate;
  return Only;
}

} // namespace fastindex::plugin::bridge
