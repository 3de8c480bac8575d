#include "lldb/names/NameSearch.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace fastindex::plugin {

void NameSearch::gatherGlobalsAhead(std::shared_ptr<const Index> Names) {
  constexpr size_t FromRows = 10000;
  if (!Names || Names->numRows() < FromRows || AllGlobals || threadLimit() == 1)
    return;
  // The lookup meets any damage again, and deals with it.
  Gathering.emplace([Names] {
    return expectedToOptional(StagedRows::allGlobals(*Names))
        .value_or(std::vector<HostRow>());
  });
}

bool NameSearch::mayHaveRust(const Index &Names) {
  // After damage the search meets it again, and deals with it.
  if (!HasRust)
    HasRust = Object.info().NamesRustc ||
              expectedToOptional(RustSearch::hasImpls(Names)).value_or(true);
  return *HasRust;
}

Error NameSearch::add(StagedRows &Rows, const Index &Names,
                      const Lookup &Question) {
  // A cached index is read only as lookups need it.
  WorkClock::Timer Timer(Object.clock(), WorkClock::Work::Lookups);
  auto Visitor = makeVisitor(
      [&](const lookup::Name &Q) {
        return Rows.addName(Q.Wanted, tableSet(Q.In));
      },
      [&](const lookup::TypeNamed &Q) {
        return Rows.addText(Q.Text, tableSet(Table::Types));
      },
      [&](const lookup::TypeInScope &Q) {
        return Rows.addName(Q.Wanted, tableSet(Table::Types),
                            Shared.uses(Feature::TypeFilter)
                                ? RowFilter::forType(Q.Parent)
                                : RowFilter());
      },
      [&](const lookup::Function &Q) {
        bool IsQualified = Q.FullName && Q.BaseName && Q.FullName != Q.BaseName;
        return Rows.addName(Q.BaseName, Q.Tables,
                            IsQualified && Shared.uses(Feature::FunctionFilter)
                                ? RowFilter::forFunction(Q.FullName, Q.BaseName)
                                : RowFilter());
      },
      [&](const lookup::RustFunction &Q) {
        Expected<std::vector<IndexedName>> Found =
            (Rust ? *Rust : Rust.emplace(Names)).find(Q.Path);
        return Found ? Rows.addLinkageNames(*Found, Q.Alias)
                     : Found.takeError();
      },
      [&](const lookup::Matches &Q) {
        return Rows.addMatches(
            Shared.uses(Feature::RegexFilter) ? Q : lookup::Matches{Q.Tables});
      },
      [&](lookup::GlobalsOfUnit) {
        if (Gathering)
          if (std::vector<HostRow> Ready = Gathering->take(); !Ready.empty())
            AllGlobals =
                std::make_shared<std::vector<HostRow>>(std::move(Ready));
        Gathering.reset();
        return Rows.addAllGlobals(AllGlobals);
      },
      [&](const lookup::GlobalsOfImports &Q) -> Error {
        if (Error E = Rows.addAllGlobals(AllGlobals))
          return E;
        if (!Imported)
          Imported.emplace(*Object.joined(), *AllGlobals);
        auto Own = std::make_shared<const std::vector<HostRow>>(
            Imported->of(Q.UnitNumber, Q.Declared));
        return Rows.addAllGlobals(Own);
      },
      [&](lookup::Dump) { return Rows.addEverything(); });
  return std::visit(Visitor, Question);
}

static bool visitsEveryRow(const Lookup &Question) {
  if (const auto *Type = std::get_if<lookup::TypeInScope>(&Question))
    return Type->WantsAll;
  if (const auto *Regex = std::get_if<lookup::Matches>(&Question))
    return Regex->IgnoresCase && !(Regex->Tables & tableSet(Table::Globals));
  if (std::holds_alternative<lookup::RustFunction>(Question))
    return true;
  const auto *Function = std::get_if<lookup::Function>(&Question);
  return Function && !Function->MayWantOne;
}

void NameSearch::readUnits(IndexHandle Stock, const HostTables &Rows) {
  for (ArrayRef<HostRow> Staged : Rows)
    Dies.provide(Staged);
  // Reading a unit of a relocatable file may need the module's mutex after all.
  if (Shared.uses(Feature::ReadUnits) && !Object.isRelocatable())
    Warmer.warm(Stock, Rows);
}

Expected<StagedRows> NameSearch::stage(const Index &Names,
                                       const Lookup &Question) {
  WorkClock::HoldUp Waiting(Object.clock());
  StagedRows Rows(Shared.Lldb, Names);
  if (Error E = add(Rows, Names, Question))
    return E;
  return Rows;
}

bool NameSearch::overlapOrRead(IndexHandle Stock, const HostTables &Rows,
                               const Lookup &Question) {
  WorkClock::HoldUp Waiting(Object.clock());
  // An index of `.debug_names` would give its own rows each time.
  if (std::holds_alternative<lookup::TypeInScope>(Question) &&
      visitsEveryRow(Question) && !Object.info().HasDebugNames &&
      Dies.expect(Rows[size_t(Table::Types)]))
    return true;
  if (visitsEveryRow(Question))
    readUnits(Stock, Rows);
  // Most other lookups end at their first row.
  else if (!std::holds_alternative<lookup::GlobalsOfUnit>(Question) &&
           !std::holds_alternative<lookup::Dump>(Question))
    for (ArrayRef<HostRow> Staged : Rows)
      Dies.provide(Staged.take_front(1));
  return false;
}

} // namespace fastindex::plugin
