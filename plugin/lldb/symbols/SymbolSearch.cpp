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

bool isItanium(const PooledName &Name) {
  return Name.Mangled && Name.Mangled[0] == '_' && Name.Mangled[1] == 'Z';
}

const char *shown(const PooledName &Name) {
  return Name.Demangled && *Name.Demangled ? Name.Demangled : Name.Mangled;
}

/// Whether \p Mangled is in an outermost scope with which \p Text does not
/// begin, and has no return type to go before that.
bool beginsOtherwise(StringRef Mangled, StringRef Text) {
  StringRef Rest = Mangled, Scope = "std::";
  if (!Rest.consume_front("_ZN"))
    return false;
  Rest.consume_front("K");
  if (size_t Size; !Rest.consumeInteger(10, Size))
    Scope = Rest.take_front(Size);
  else if (!Rest.starts_with("St") && !Rest.starts_with("Sa"))
    return false;
  if (Scope.starts_with(Text) || Text.starts_with(Scope) ||
      Scope.starts_with("_GLOBAL__N"))
    return false;
  std::optional<NameOutline> Outline = NameOutline::of(Mangled);
  return Outline && !Outline->HasReturnType;
}

class Search {
public:
  Search(NamePool &Pool, SymtabFunctions &Table, const NamePattern &Pattern)
      : Pool(Pool), Table(Table), Pattern(Pattern) {}

  /// Those that can match, as far as can be told without demangling.
  Numbers candidates() const {
    MangledWords Words(Pattern.literal(), Pattern.beginsWithLiteral());
    return select(Table.Symbols, [&](size_t I) {
      // The names lie all over the string pool.
      constexpr size_t Ahead = 8, CacheLine = 64;
      if (auto Later = Table.nameOf(std::min(I + Ahead, Table.Symbols - 1)))
        for (size_t At : {size_t(0), CacheLine, 2 * CacheLine})
          if (const char *Text =
                  Later->Demangled ? Later->Demangled : Later->Mangled)
            __builtin_prefetch(Text + At);
      std::optional<PooledName> Name = Table.nameOf(I);
      if (!Name || Name->Demangled)
        return Name && shown(*Name) && Pattern.mayMatch(shown(*Name));
      return !isItanium(*Name) ||
             (Words.mayBeIn(Name->Mangled) &&
              !(Pattern.beginsWithLiteral() &&
                beginsOtherwise(Name->Mangled, Pattern.literal())));
    });
  }

  Error addMatches(ArrayRef<uint32_t> Symbols, Numbers &Matches) {
    for (uint32_t Symbol : Symbols)
      if (PooledName Name = *Table.nameOf(Symbol);
          !Name.Demangled && !isItanium(Name))
        Table.complete(Symbol);
    std::vector<Name> Texts(Symbols.size());
    std::vector<uint8_t> IsMatch(Symbols.size());
    Storage.resize(divideCeil(Symbols.size(), RunSize));
    parallelFor(Storage.size(), [&](size_t Run) {
      size_t First = Run * RunSize,
             Size = std::min(RunSize, Symbols.size() - First);
      test(Symbols.slice(First, Size), &IsMatch[First], &Texts[First],
           Storage[Run]);
    });
    Expected<std::vector<NamePool::Pooled>> Pooled = Pool.internAll({Texts});
    if (!Pooled)
      return Pooled.takeError();
    for (auto [Symbol, Text, Matched] :
         zip(Symbols, Pooled->front(), IsMatch)) {
      if (Text)
        Table.setDemangled(Symbol, Text);
      if (Matched)
        Matches.push_back(Symbol);
    }
    return Error::success();
  }

private:
  static constexpr size_t RunSize = 256;

  bool matches(StringRef Text) const {
    return !Text.empty() &&
           (Pattern.beginsWithLiteral() || Text.contains(Pattern.literal())) &&
           Pattern.matches(Text);
  }

  /// \p Texts gets the demangled names that are to be pooled, which lie in \p
  /// Room.
  void test(ArrayRef<uint32_t> Symbols, uint8_t *IsMatch, Name *Texts,
            std::string &Room) const {
    NameSplitter Splitter(Table.Demangling);
    SmallVector<std::pair<size_t, size_t>, 0> Kept;
    Room.clear();
    for (auto [I, Symbol] : enumerate(Symbols)) {
      PooledName Own = *Table.nameOf(Symbol);
      if (Own.Demangled || !isItanium(Own)) {
        IsMatch[I] =
            shown(Own) && Pattern.mayMatch(shown(Own)) && matches(shown(Own));
        continue;
      }
      StringRef Whole =
          Splitter.demangle({.Data = Own.Mangled, .Mangling = Scheme::Itanium});
      IsMatch[I] = matches(Whole.empty() ? Own.Mangled : Whole);
      // After a namespace, most have it only in a template's arguments. Those
      // are the longest names, and nobody has asked for them.
      if (IsMatch[I] || !Pattern.beginsWithLiteral()) {
        Room += Whole;
        Kept.emplace_back(I, Whole.size());
      }
    }
    StringRef Rest = Room;
    for (auto [I, Size] : Kept) {
      Texts[I] = Name::of(Rest.take_front(Size));
      Rest = Rest.drop_front(Size);
    }
  }

  NamePool &Pool;
  SymtabFunctions &Table;
  const NamePattern &Pattern;
  std::vector<std::string> Storage;
};

} // namespace

Expected<Numbers> findMatchingFunctions(NamePool &Pool, SymtabFunctions &Table,
                                        const lookup::Matches &Question) {
  if (!Question.IgnoresCase)
    return createStringError("we do not know how the pattern matches");
  Expected<NamePattern> Pattern =
      NamePattern::create(Question.Pattern, *Question.IgnoresCase);
  if (!Pattern)
    return Pattern.takeError();
  if (Table.isInterrupted())
    return Numbers();
  Search Own(Pool, Table, *Pattern);
  Numbers Candidates = Own.candidates(), Matches;
  // In batches, since each text is held twice until it is pooled.
  constexpr size_t BatchSize = 32 << 10;
  for (ArrayRef Rest = Candidates; !Rest.empty();
       Rest = Rest.drop_front(std::min(BatchSize, Rest.size()))) {
    if (Table.isInterrupted())
      return Numbers();
    if (Error E = Own.addMatches(Rest.take_front(BatchSize), Matches))
      return E;
  }
  return Matches;
}

} // namespace fastindex::plugin
