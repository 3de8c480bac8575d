#include "lldb/host/SdkLines.h"
#include "lldb/Symbol/CompileUnit.h"
#include "lldb/Symbol/LineTable.h"
#include "lldb/host/Seam.h"

namespace fastindex::plugin::sdk {
namespace {

/// A `LineTable`, whose constructors and destructor liblldb hides.
struct RawTable {
  CompileUnit *Unit;
  std::vector<StockLine> Lines;
};
static_assert(sizeof(RawTable) == sizeof(lldb_private::LineTable) &&
              sizeof(StockLine) == sizeof(lldb_private::LineTable::Entry));

std::unique_ptr<RawTable> &tableOf(CompileUnit &Unit) {
  return reinterpret_cast<std::unique_ptr<RawTable> &>(Unit.m_line_table_up);
}

} // namespace

bool hasLines(const CompileUnit &Unit) { return Unit.m_line_table_up.get(); }

void giveLines(CompileUnit &Unit, std::vector<StockLine> Lines) {
  Unit.m_flags.Set(CompileUnit::flagsParsedLineTable);
  tableOf(Unit) = std::make_unique<RawTable>(RawTable{&Unit, std::move(Lines)});
}

bool hasStockLines(SymbolFile &File, CompileUnit &Unit) {
  std::unique_ptr<RawTable> Ours = std::move(tableOf(Unit));
  seam::Intercept Stock([](const Call &C) {
    return C.Of == Class::SymbolFile ? C.forward() : C.handle();
  });
  parseLineTable(File, Unit);
  std::unique_ptr<RawTable> Own = std::exchange(tableOf(Unit), std::move(Ours));
  return Own && Own->Unit == &Unit && Own->Lines == tableOf(Unit)->Lines;
}

} // namespace fastindex::plugin::sdk
