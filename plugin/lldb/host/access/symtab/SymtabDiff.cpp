// Compares a symbol table that we filled with the one that LLDB makes alone.
// Only the module's own `Symtab` can be indexed, so ours steps aside for that.

#include "lldb/host/access/Module.h"
#include "lldb/host/access/symtab/FrameInfo.h"
#include "lldb/host/access/symtab/RawSymtab.h"
#include "lldb/host/access/symtab/Symtab.h"

using namespace lldb;
using namespace lldb_private;
using llvm::Twine;

namespace fastindex::plugin::access {
namespace {

using Reporter = llvm::function_ref<void(const Twine &)>;

constexpr std::pair<FunctionNameType, const char *> Maps[] = {
    {eFunctionNameTypeNone, "full names"},
    {eFunctionNameTypeBase, "base names"},
    {eFunctionNameTypeMethod, "methods"},
    {eFunctionNameTypeSelector, "selectors"}};

struct Contents {
  std::vector<RawSymbol> Symbols;
  Symtab::FileRangeToIndexMap::Collection ByAddress;
  DWARFCallFrameInfo::FDEEntryMap::Collection Frames;
  std::array<std::vector<NameRow>, std::size(Maps)> Names;
  bool HasAddresses = false, HasFrames = false, HasNames = false;

  /// The symbols stay where they are, so pointers to them stay good.
  void swapWith(Symtab &Table, DWARFCallFrameInfo *Unwind) {
    Symbols.swap(symbolsOf(Table));
    ByAddress.swap(Table.m_file_addr_to_index.m_entries);
    for (auto [Map, Rows] : llvm::zip(Maps, Names))
      Rows.swap(nameMapOf(Table, Map.first));
    Table.m_file_addr_to_index_computed =
        std::exchange(HasAddresses, +Table.m_file_addr_to_index_computed);
    Table.m_name_indexes_computed =
        std::exchange(HasNames, +Table.m_name_indexes_computed);
    if (Unwind) {
      Frames.swap(Unwind->m_fde_index.m_entries);
      std::swap(HasFrames, Unwind->m_fde_index_initialized);
    }
  }
};

auto fieldsOf(RawSymbol &Raw) {
  const Symbol &Of = Raw.get();
  return std::to_array<std::pair<const char *, uint64_t>>(
      {{"class", *reinterpret_cast<Word *>(&Raw)},
       {"id", Of.GetID()},
       {"type", Of.GetType()},
       {"flags", Of.GetFlags()},
       {"being synthetic", Of.IsSynthetic()},
       {"being for debugging", Of.IsDebug()},
       {"being external", Of.IsExternal()},
       {"being weak", Of.IsWeak()},
       {"having a version", Of.ContainsLinkerAnnotations()},
       {"mangled name", asWord(nameOf(Of).Mangled)},
       {"section", asWord(Of.GetAddressRef().GetSection().get())},
       {"value", Of.GetAddressRef().GetOffset()},
       {"size", Of.m_addr_range.GetByteSize()},
       {"having a size", Of.GetByteSizeIsValid()}});
}

void compareFields(Contents &Ours, Contents &Stock, Reporter Report) {
  if (Ours.Symbols.size() != Stock.Symbols.size())
    Report("there are " + Twine(Ours.Symbols.size()) + " symbols, not " +
           Twine(Stock.Symbols.size()));
  for (auto [Mine, Theirs] : llvm::zip(Ours.Symbols, Stock.Symbols)) {
    auto [Mangled, Demangled] = nameOf(Theirs.get());
    auto Differs = [&](const char *Field) {
      Report("symbol " + Twine(Theirs.get().GetID()) + " \"" +
             llvm::StringRef(Mangled ? Mangled : Demangled) + "\" differs in " +
             Field);
    };
    for (auto [Own, Other] : llvm::zip(fieldsOf(Mine), fieldsOf(Theirs)))
      if (Own != Other)
        Differs(Own.first);
    // Either may have been demangled already, and ours given a name.
    if (Demangled)
      haveLldbName(Mine.get());
    if (Demangled && Demangled != nameOf(Mine.get()).Demangled)
      Differs("demangled name");
  }
}

template <class Ranges>
void compareRanges(const char *Title, const Ranges &Ours, const Ranges &Stock,
                   Reporter Report) {
  auto Fields = [](const auto &Each) {
    return std::tuple(Each.base, Each.size, Each.data, Each.upper_bound);
  };
  auto [Mine, Theirs] = std::ranges::mismatch(Ours, Stock, {}, Fields, Fields);
  if (Mine != Ours.end() || Theirs != Stock.end())
    Report(Twine(Title) + " differs from entry " + Twine(Mine - Ours.begin()));
}

void compareNames(const char *Title, std::vector<NameRow> Ours,
                  std::vector<NameRow> Stock, Reporter Report) {
  if (!std::ranges::is_sorted(Ours, {}, &NameRow::Name))
    Report(Twine(Title) + " are out of order");
  llvm::sort(Ours);
  llvm::sort(Stock);
  for (auto [Side, Own, Other] :
       {std::tuple{"fastindex", &Ours, &Stock}, {"stock", &Stock, &Ours}}) {
    std::vector<NameRow> Extra;
    std::ranges::set_difference(*Own, *Other, std::back_inserter(Extra));
    for (const NameRow &Row : Extra)
      Report(Twine("only in ") + Side + ": " + Title + ": symbol " +
             Twine(Row.Symbol) + " \"" + llvm::StringRef(Row.Name) + "\"");
  }
}

} // namespace

bool compareSymbols(Module &Owner, size_t Count,
                    llvm::function_ref<void(ObjectFile &, Symtab &)> Parse,
                    Reporter Report) {
  std::lock_guard ModuleLock(Owner.GetMutex());
  // Loading it may replace the table.
  Owner.GetSymbolFile();
  ObjectFile &Object = *Owner.GetObjectFile();
  Symtab *Table = Object.m_symtab_up.get();
  if (!Table)
    return false;
  std::lock_guard TableLock(Table->GetMutex());
  if (symbolsOf(*Table).size() != Count)
    return false;

  Contents Ours, Stock;
  Ours.swapWith(*Table, framesOf(Owner));
  withoutSymbolTime(Owner, [&] {
    Parse(Object, *Table);
    // These have it index the table, and keep no pointer into it.
    Object.GetAddressClass(0);
    SBModule Public;
    reinterpret_cast<ModuleSP &>(Public) = Owner.shared_from_this();
    Public.FindSymbol("fastindex verify");
  });
  Stock.swapWith(*Table, framesOf(Owner));

  compareFields(Ours, Stock, Report);
  // LLDB may not have needed ours yet, if it has parsed the symbols itself.
  if (Ours.HasAddresses)
    compareRanges("the order by address", Ours.ByAddress, Stock.ByAddress,
                  Report);
  compareRanges("the index of .eh_frame", Ours.Frames, Stock.Frames, Report);
  // It looks up no name in a module that defines none.
  if (Stock.HasNames)
    for (auto [Map, Mine, Theirs] : llvm::zip(Maps, Ours.Names, Stock.Names))
      compareNames(Map.second, Mine, Theirs, Report);

  Stock.swapWith(*Table, nullptr);
  clear(*Table);
  Ours.swapWith(*Table, framesOf(Owner));
  return true;
}

} // namespace fastindex::plugin::access
