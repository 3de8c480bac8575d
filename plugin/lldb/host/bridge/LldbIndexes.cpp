// The host's name indexes, and its statistics.

#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/bridge/LldbHost.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include "lldb/host/undeclared/DwarfIndex.h"

namespace fastindex::plugin::bridge {

namespace {

class LldbIndexes final : public NameIndexes {
  Rules rules() const override { return Rules::forLldb(seam::layout().Major); }

  IndexState inspect(IndexHandle Index) override {
    DwarfIndex Real(Index);
    return {Real.isIndexed(), Real.tables(), Real.coveredUnits(),
            Real.coveredSignatures()};
  }

  /// Stock links every unit of a DWP to its skeleton while it indexes, and
  /// reads wrong values from one that is not linked. A reference that names the
  /// skeleton makes it link that unit first. An LLDB that has linked them all
  /// cannot follow such a reference.
  DieRef refInDwp(const Row &Entry) const override {
    return seam::layout().AskingOpensDwos
               ? Entry.Ref
               : DieRef(Entry.Skeleton, Entry.Ref.inTypes(),
                        Entry.Ref.offset());
  }
};

class LldbStatistics final : public Statistics {
  void addIndexTime(IndexHandle Index, uint64_t Microseconds) override {
    DwarfIndex(Index).addIndexTime(Microseconds);
  }
  void addParseTime(FileHandle File, uint64_t Microseconds) override {
    units::addParseTime(access::real(File), Microseconds);
  }
  void markLoadedFromCache(FileHandle File) override {
    access::markLoadedFromCache(access::real(File));
  }
  double symbolSeconds(const HostModule &Module) override {
    std::shared_ptr<access::Module> Alive = keepAlive(Module);
    return Alive ? access::symbolSeconds(*Alive) : 0;
  }
};

} // namespace

NameIndexes &nameIndexes() {
  static NameIndexes &Only = *new LldbIndexes;
  return Only;
}

Statistics &statistics() {
  static Statistics &Only = *new LldbStatistics;
  return Only;
}

} // namespace fastindex::plugin::bridge
