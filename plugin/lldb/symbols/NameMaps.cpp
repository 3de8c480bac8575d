#include "lldb/symbols/NameMaps.h"
#include "support/Chunks.h"
#include "support/LargeVector.h"
#include "support/RadixSort.h"

using namespace llvm;
using namespace fastindex::symbols;

namespace fastindex::plugin {
namespace {

using Role = NameParts::Role;

struct PooledTexts {
  ArrayRef<Name> Names;
  const NameParts &Parts;
  /// By symbol, and by the number of a text in Parts.
  ArrayRef<const char *> Own, Other;
  /// Of the versioned names, in order.
  ArrayRef<const char *> Unversioned;
  const char *Empty;

  const char *partOf(size_t Symbol) const {
    return Other[Parts.textOf(Symbol)];
  }

  PooledName nameOf(size_t Symbol) const {
    if (Names[Symbol].Mangling == Scheme::Plain)
      return {nullptr, Own[Symbol]};
    // An empty one says that demangling was tried.
    Role Is = Parts.role(Symbol);
    return {Own[Symbol], Is == Role::Demangled      ? partOf(Symbol)
                         : Is == Role::NotDemangled ? Empty
                                                    : nullptr};
  }

  std::vector<NameRow> rowsOfParts(Role First, Role Second,
                                   size_t Spare = 0) const {
    auto Wanted = [&](size_t I) {
      return Parts.role(I) == First || Parts.role(I) == Second;
    };
    std::vector<NameRow> Rows;
    reserveLarge(Rows, count_if(seq(Names.size()), Wanted) + Spare);
    for (uint32_t I = 0; I < Names.size(); ++I)
      if (Wanted(I))
        Rows.push_back({partOf(I), I});
    return Rows;
  }

  std::vector<NameRow> fullRows() const {
    std::vector<NameRow> Rows = rowsOfParts(Role::Demangled, Role::Function,
                                            Names.size() + Unversioned.size());
    auto Bare = Unversioned.begin();
    for (uint32_t I = 0; I < Names.size(); ++I) {
      if (!Own[I] || Names[I].IsOfThunk)
        continue;
      Rows.push_back({Own[I], I});
      if (Names[I].IsVersioned)
        Rows.push_back({*Bare++, I});
    }
    return Rows;
  }
};

/// The symbols of one name come in their order in the table.
void sortRows(std::vector<NameRow> &Rows) {
  radixSort(Rows, [](const NameRow &Row) { return uintptr_t(Row.Name); });
  for (size_t I = 1; I < Rows.size(); ++I)
    if (Rows[I] < Rows[I - 1]) {
      auto Run =
          std::ranges::equal_range(Rows, Rows[I].Name, {}, &NameRow::Name);
      std::ranges::sort(Run);
    }
}

} // namespace

Expected<IndexedNames> indexNames(NamePool &Pool, ArrayRef<Name> Names,
                                  const NameParts &Parts) {
  std::vector<Name> Others(Parts.numTexts()), Bare;
  Chunks(Others.size()).forEachItem([&](size_t I) {
    Others[I] = Name::of(Parts.text(I));
  });
  for (const Name &Each : Names)
    if (Each.IsVersioned && Each.Data && !Each.IsOfThunk)
      Bare.push_back(Name::of(Each.unversioned()));
  Expected<std::vector<NamePool::Pooled>> Pooled =
      Pool.internAll({Names, Others, Bare, Name::of("")});
  if (!Pooled)
    return Pooled.takeError();
  PooledTexts Texts{Names,        Parts,        (*Pooled)[0],
                    (*Pooled)[1], (*Pooled)[2], (*Pooled)[3].front()};

  IndexedNames Result;
  auto &[OfSymbols, Full, Base, Method] = Result;
  std::function<void()> Jobs[] = {
      [&] { sortRows(Full = Texts.fullRows()); },
      [&] { sortRows(Method = Texts.rowsOfParts(Role::Method, Role::Either)); },
      [&] { sortRows(Base = Texts.rowsOfParts(Role::Function, Role::Either)); },
      [&] {
        reserveLarge(OfSymbols, Names.size());
        for (size_t I = 0; I < Names.size(); ++I)
          OfSymbols.push_back(Texts.nameOf(I));
      }};
  parallelFor(std::size(Jobs), Chunks(Names.size()).workers(),
              [&](size_t I, unsigned) { Jobs[I](); });
  return Result;
}

} // namespace fastindex::plugin
