#include "fastindex/support/Text.h"
#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/host/access/symtab/Symtab.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/bridge/LldbHost.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include "lldb/host/undeclared/DwarfIndex.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

using access::real;

class LldbStockOracle final : public StockOracle {
  void preload(FileHandle File) override {
    access::poke(real(File), access::Poke::Preload);
  }

  void buildIndex(IndexHandle Index) override {
    DwarfIndex(Index).buildStockTables();
  }

  void compareAddressMap(FileHandle File, DifferenceReport Report) override {
    units::OwnedUnitMap Ours = units::remakeAddressMap(real(File));
    const access::UnitMap &Stock = units::addressMapOf(real(File));
    auto OnlyIn = [&](StringRef Whose) {
      return [=](const UnitRange &Each) {
        Report(formatv("only in {0}: {1} bytes at {2:x} in unit {3:x}", Whose,
                       Each.Size.value(), Each.Low.value(),
                       Each.UnitOffset.value()));
      };
    };
    access::visitExtra(*Ours, Stock, OnlyIn("fastindex"));
    access::visitExtra(Stock, *Ours, OnlyIn("stock"));
  }

  bool hasSameDies(FileHandle File, uint32_t Unit, DieRef Root) override {
    return units::hasSameDies(real(File), Unit, Root);
  }

  bool hasSameLines(FileHandle File, UnitHandle Unit) override {
    seam::Intercept Stock([](const Call &C) {
      return C.Of == Class::SymbolFile ? C.forward() : C.handle();
    });
    return access::hasSameLines(
        real(Unit), [&] { access::parseLineTable(real(File), real(Unit)); });
  }

  bool compareSymbols(const HostModule &Module, size_t Count,
                      DifferenceReport Report) override {
    std::shared_ptr<access::Module> Alive = keepAlive(Module);
    return Alive &&
           access::compareSymbols(
               *Alive, Count,
               [](access::ObjectFile &Object, access::Symtab &Table) {
                 seam::call(Class::ElfFile, Method::ParseSymtab,
                            {asWord(&Object), asWord(&Table)});
               },
               [&](const Twine &Text) { Report(printable(Text.str())); });
  }
};

} // namespace

StockOracle &stockOracle() {
  static StockOracle &Only = *new LldbStockOracle;
  return Only;
}

} // namespace fastindex::plugin::bridge
