#include "lldb/symbols/SymbolSearch.h"
#include "fastindex/index/MangledWords.h"
#include "fastindex/index/RegexSearch.h"
#include "support/Chunks.h"
#include "symbols/NameSplitter.h"

using namespace llvm;
using namespace fastindex::symbols;

namespace fastindex::plugin {
namespace {

using Numbers = std::vector<uint32_t>;

/// Visits the items in parallel, and gives those that \p Keeps, in order.
template <class Test> Numbers select(size_t Items, Test Keeps) {
  Chunks Runs(Items);
  std::vector<Numbers> Kept(Runs.count());
  Runs.forEachItem([&](size_t I) {
    if (Keeps(I))
      Kept[I / Chunks::Size].push_back(I);
  });
  Numbers All;
  for (const Numbers &Each : Kept)
    append_range(All, Each);
  return All;
}

Error demangleAll(NamePool &Pool, SymtabFunctions &Table,
                  ArrayRef<uint32_t> Symbols) {
  constexpr size_t RunSize = 256;
  std::vector<Name> Texts(Symbols.size());
  std::vector<std::string> Storage(divideCeil(Symbols.size(), RunSize));
  parallelFor(Storage.size(), [&](size_t Run) {
    NameSplitter Splitter(Table.Demangling);
    auto Own = seq(Run * RunSize, std::min((Run + 1) * RunSize, Texts.size()));
    for (size_t I : Own) {
      StringRef Whole =
          Splitter.demangle({.Data = Table.nameOf(Symbols[I])->Mangled,
                             .Mangling = Scheme::Itanium});
      Storage[Run] += Whole;
      Texts[I].Size = Whole.size();
    }
    StringRef Rest = Storage[Run];
    for (size_t I : Own) {
      Texts[I] = Name::of(Rest.take_front(Texts[I].Size));
      Rest = Rest.drop_front(Texts[I].Size);
    }
  });
  Expected<std::vector<NamePool::Pooled>> Pooled = Pool.internAll({Texts});
  if (!Pooled)
    return Pooled.takeError();
  for (auto [Symbol, Text] : zip(Symbols, Pooled->front()))
    Table.setDemangled(Symbol, Text);
  return Error::success();
}

} // namespace

Expected<Numbers> findMatchingFunctions(NamePool &Pool, SymtabFunctions &Table,
                                        const lookup::Matches &Question) {
  if (!Question.IgnoresCase)
    return createStringError("we do not know how the pattern matches");
  Expected<NamePattern> Pattern =
      NamePattern::create(Question.Pattern, *Question.IgnoresCase);
  if (!Pattern)
    return Pattern.takeError();
  MangledWords Words(Pattern->literal(), Pattern->beginsWithLiteral());

  auto IsItanium = [](const PooledName &Name) {
    return Name.Mangled && Name.Mangled[0] == '_' && Name.Mangled[1] == 'Z';
  };
  auto Shown = [](const PooledName &Name) {
    return Name.Demangled && *Name.Demangled ? Name.Demangled : Name.Mangled;
  };
  Numbers Candidates = select(Table.Symbols, [&](size_t I) {
    // The names lie all over the string pool.
    constexpr size_t Ahead = 8, CacheLine = 64;
    if (auto Later = Table.nameOf(std::min(I + Ahead, Table.Symbols - 1));
        Later && Shown(*Later))
      for (size_t At : {size_t(0), CacheLine, 2 * CacheLine})
        __builtin_prefetch(Shown(*Later) + At);
    std::optional<PooledName> Name = Table.nameOf(I);
    if (!Name || Name->Demangled)
      return Name && Shown(*Name) && Pattern->mayMatch(Shown(*Name));
    return !IsItanium(*Name) || Words.mayBeIn(Name->Mangled);
  });

  Numbers Mangled;
  for (uint32_t Symbol : Candidates)
    if (PooledName Name = *Table.nameOf(Symbol); !Name.Demangled)
      IsItanium(Name) ? Mangled.push_back(Symbol) : Table.complete(Symbol);
  // In batches, since each text is held twice until it is pooled.
  constexpr size_t BatchSize = 32 << 10;
  for (ArrayRef Rest = Mangled; !Rest.empty();
       Rest = Rest.drop_front(std::min(BatchSize, Rest.size())))
    if (Error E = demangleAll(Pool, Table, Rest.take_front(BatchSize)))
      return E;

  Numbers Matches = select(Candidates.size(), [&](size_t I) {
    const char *Text = Shown(*Table.nameOf(Candidates[I]));
    return Text && *Text && Pattern->mayMatch(Text) && Pattern->matches(Text);
  });
  for (uint32_t &Each : Matches)
    Each = Candidates[Each];
  return Matches;
}

} // namespace fastindex::plugin
