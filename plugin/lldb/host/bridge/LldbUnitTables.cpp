#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/host/bridge/LldbHost.h"
#include "lldb/host/undeclared/DebugInfo.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

using access::real;

struct LldbAddressMap final : HostAddressMap {
  void fill(ArrayRef<UnitRange> Sorted) override {
    Made.reset(access::makeUnitMap(Sorted));
  }

  units::OwnedUnitMap Made;
};

class LldbUnitTables final : public UnitTables {
  size_t countUnits(FileHandle File) override {
    return units::count(real(File));
  }
  uint32_t countCompileUnits(FileHandle File) override {
    return access::countCompileUnits(real(File));
  }
  std::vector<std::optional<HostUnit>> compileUnits(FileHandle File) override {
    std::vector<std::optional<HostUnit>> Units(countCompileUnits(File));
    for (auto [Index, Each] : enumerate(Units))
      if (access::CompileUnit *Unit = access::compileUnit(real(File), Index))
        Each = {access::handleOf(*Unit), access::unitIndex(*Unit)};
    return Units;
  }
  std::optional<UnitHandle> unitAt(FileHandle File, uint64_t Address) override {
    if (access::CompileUnit *Unit = access::unitAt(real(File), Address))
      return access::handleOf(*Unit);
    return std::nullopt;
  }

  std::unique_ptr<HostAddressMap> newAddressMap() override {
    return std::make_unique<LldbAddressMap>();
  }
  void giveAddressMap(FileHandle File, HostAddressMap &Map) override {
    units::giveAddressMap(real(File),
                          std::move(static_cast<LldbAddressMap &>(Map).Made));
  }
  void giveDies(FileHandle File, uint32_t Unit,
                std::vector<HostDie> Dies) override {
    units::giveDies(real(File), Unit, std::move(Dies));
  }
  void giveLines(UnitHandle Unit, std::vector<HostLine> Lines) override {
    if (!hasLines(Unit))
      access::newLines(real(Unit)).swap(Lines);
  }
  bool hasDies(FileHandle File, uint32_t Unit) override {
    return units::hasDies(real(File), Unit);
  }
  bool hasLines(UnitHandle Unit) override {
    return access::hasLines(real(Unit));
  }
};

} // namespace

UnitTables &unitTables() {
  static UnitTables &Only = *new LldbUnitTables;
  return Only;
}

} // namespace fastindex::plugin::bridge
