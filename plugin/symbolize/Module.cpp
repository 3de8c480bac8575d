#include "fastindex/symbolize/Module.h"
#include "fastindex/dwarf/DebugData.h"
#include "fastindex/support/WorkerPool.h"
#include "fastindex/symbolize/ScopeTree.h"
#include "symbolize/Demangle.h"
#include "symbolize/OnDemand.h"
#include "symbolize/SymbolTable.h"
#include "symbolize/Variables.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

using Symbol = SymbolTable::Symbol;

struct Module::Tables {
  explicit Tables(const Module &Of) : Of(Of) {}

  const DwarfUnit *unitAt(uint64_t Address) const {
    std::optional<size_t> Index = Of.Debug.unitAt(Address);
    return Index ? Of.Debug.unit(*Index) : nullptr;
  }

  ScopeTree::Scopes callsAt(const DwarfUnit &Unit, uint64_t Address) {
    return ensure(Trees[&Unit],
                  [&] { return std::make_unique<ScopeTree>(Unit); })
        ->callsAt(Address);
  }

  const VariableIndex &variables() {
    return ensure(Variables, [&] { return VariableIndex(Of.Debug); });
  }

  const SymbolTable *symbols() {
    return ensureOrWarn(Symbols, Of.Debug, [&] { return open(Of.Program); });
  }

  /// Those of `.gnu_debugdata`. They only fill in what is otherwise unknown.
  const SymbolTable *hiddenSymbols() {
    return ensureOrWarn(HiddenSymbols, Of.Debug,
                        [&]() -> Expected<std::unique_ptr<SymbolTable>> {
                          std::optional<Binary> Embedded;
                          if (Error E =
                                  openDebugData(Of.Program).moveInto(Embedded))
                            return E;
                          return Embedded ? open(*Embedded) : nullptr;
                        });
  }

  std::optional<Symbol> symbolAt(uint64_t Address, bool AlsoHidden) {
    std::optional<Symbol> Found =
        symbols() ? symbols()->find(Address) : std::nullopt;
    if (!Found && AlsoHidden && hiddenSymbols())
      return hiddenSymbols()->find(Address);
    return Found;
  }

  /// Only in an object file do sections share addresses. The first one wins.
  uint64_t sectionAt(uint64_t Address) const {
    if (Of.Program.object().isRelocatableObject())
      for (object::SectionRef Each : Of.Program.object().sections())
        if (Each.isText() && !Each.isVirtual() &&
            Address - Each.getAddress() < Each.getSize())
          return Each.getIndex();
    return LineTable::NoSection;
  }

private:
  Expected<std::unique_ptr<SymbolTable>> open(const Binary &File) const {
    return SymbolTable::open(File, Of.Options.Untag, Of.Debug.counters());
  }

  const Module &Of;
  LazyMap<const DwarfUnit *, ScopeTree> Trees;
  Lazy<VariableIndex> Variables;
  Lazy<std::unique_ptr<SymbolTable>> Symbols, HiddenSymbols;
};

static uint64_t declaredLine(Die Entry) {
  return Entry.holderOf(DW_AT_decl_line).number(DW_AT_decl_line).value_or(0);
}

static std::string declaredFile(Die Entry, PathStyle Style) {
  Die Holder = Entry.holderOf(DW_AT_decl_file);
  std::optional<FormValue> Index = Holder.find(DW_AT_decl_file);
  // llvm-symbolizer loses a file number that stands in the abbreviation.
  if (!Index || Index->Form == DW_FORM_implicit_const)
    return "";
  return Holder.unit().filePath(Index->Number, Style).value_or("");
}

Module::Module(const Binary &Program, SymbolizeOptions Chosen)
    : Program(Program), Options(std::move(Chosen)),
      Debug(Program, Options.Search), Built(std::make_unique<Tables>(*this)) {}

Module::~Module() = default;

void Module::prepare(size_t Queries, bool ForData) const {
  bool Sort = Queries > SymbolTable::MaxPasses &&
              (ForData || Options.Names == NameStyle::Linkage);
  parallelFor(Sort ? 2 : 1, [&](size_t Step) {
    if (Step == 0)
      Debug.unitAt(0);
    else if (const SymbolTable *Table = Built->symbols())
      (void)Table->sorted();
  });
  if (ForData)
    Built->variables();
}

std::string Module::displayName(const char *Name) const {
  return Options.Demangle ? demangleName(Name) : Name;
}

Frame Module::describe(Die Function) const {
  Frame Result;
  const char *Name =
      Options.Names == NameStyle::Linkage ? Function.linkageName() : nullptr;
  if (!Name && Options.Names != NameStyle::None)
    Name = Function.name();
  if (Name)
    Result.Function = displayName(Name);
  Result.StartAddress = Function.address(DW_AT_low_pc);
  if (Options.Declarations) {
    Result.StartFile = declaredFile(Function, Options.Paths);
    Result.StartLine = declaredLine(Function);
  }
  return Result;
}

void Module::addLine(const DwarfUnit &Unit, uint64_t Address, Frame &To) const {
  const LineTable *Table = Unit.lineTable();
  uint64_t Section = Built->sectionAt(Address);
  std::optional<LineRow> Row =
      Table ? Table->find(Address, Section) : std::nullopt;
  if (!Row)
    return;
  if (Options.SkipLineZero && Row->Line == 0) {
    LineRow Earlier =
        Table->find(Address, Section, /*SkipLineZero=*/true).value_or(*Row);
    To.Approximate = Earlier.Line != 0;
    if (To.Approximate)
      Row = Earlier;
  }
  To.File = Unit.filePath(Row->File, Options.Paths);
  if (!To.File)
    return;
  To.Line = Row->Line;
  To.Column = Row->Column;
  To.Discriminator = Row->Discriminator;
  To.Source = Unit.lineHeader()->file(Row->File)->Source;
}

/// A symbol outranks DWARF, which `-gline-tables-only` leaves with short names.
void Module::addSymbol(uint64_t Address, bool WithFile, Frame &To) const {
  if (Options.Names != NameStyle::Linkage)
    return;
  std::optional<Symbol> Found =
      Built->symbolAt(Address, /*AlsoHidden=*/!To.Function);
  if (!Found)
    return;
  To.Function = displayName(Found->Name);
  To.StartAddress = Found->Address;
  if (WithFile && *Found->File)
    To.File = Found->File;
}

std::vector<Frame> Module::code(uint64_t Address, size_t MaxFrames) const {
  std::vector<Frame> Frames(1);
  ScopeTree::Scopes Calls;
  if (const DwarfUnit *Unit = Built->unitAt(Address)) {
    Calls = Built->callsAt(Unit->split(), Address);
    Frames.resize(std::max<size_t>(std::min(Calls.size(), MaxFrames), 1));
    for (auto [Function, Each] : zip(Calls, Frames))
      Each = describe(Function);
    addLine(*Unit, Address, Frames.front());
    for (auto [Callee, Caller] : zip(Calls, drop_begin(Frames))) {
      Caller.File = Callee.unit().filePath(
          Callee.number(DW_AT_call_file).value_or(0), Options.Paths);
      Caller.Line = Callee.number(DW_AT_call_line).value_or(0);
      Caller.Column = Callee.number(DW_AT_call_column).value_or(0);
      Caller.Discriminator = Callee.number(DW_AT_GNU_discriminator).value_or(0);
    }
  }
  if (Frames.size() >= Calls.size())
    addSymbol(Address, /*WithFile=*/Calls.empty() && !Frames.back().File,
              Frames.back());
  return Frames;
}

Frame Module::flatCode(uint64_t Address) const {
  Frame Result;
  const DwarfUnit *Unit = Built->unitAt(Address);
  if (Unit) {
    ScopeTree::Scopes Calls = Built->callsAt(Unit->split(), Address);
    if (!Calls.empty())
      Result = describe(Calls.front());
    addLine(*Unit, Address, Result);
  }
  addSymbol(Address, /*WithFile=*/!Unit, Result);
  return Result;
}

Global Module::data(uint64_t Address) const {
  Global Result;
  if (std::optional<Symbol> Found =
          Built->symbolAt(Address, /*AlsoHidden=*/true))
    Result = {displayName(Found->Name), Found->Address, Found->Size,
              Found->File};
  Die Variable = Built->variables().find(Address);
  Result.Line = uint32_t(declaredLine(Variable));
  if (Result.Line)
    Result.File = declaredFile(Variable, PathStyle::Absolute);
  return Result;
}

std::vector<Local> Module::locals(uint64_t Address) const {
  // llvm-symbolizer does not look for variables in split files.
  const DwarfUnit *Unit = Built->unitAt(Address);
  if (!Unit)
    return {};
  ScopeTree::Scopes Calls = Built->callsAt(*Unit, Address);
  return Calls.empty() ? std::vector<Local>() : localsOf(Calls.front());
}

std::vector<uint64_t> Module::addressesOf(StringRef Name,
                                          uint64_t Offset) const {
  std::vector<uint64_t> Found;
  std::string Wanted = Name.str();
  auto Search = [&](const SymbolTable *Table) {
    for (const Symbol &Each : Table ? Table->sorted() : ArrayRef<Symbol>())
      if (std::strcmp(Each.Name, Wanted.c_str()) == 0)
        Found.push_back(Each.Address + (Offset < Each.Size ? Offset : 0));
  };
  Search(Built->symbols());
  if (Found.empty())
    Search(Built->hiddenSymbols());
  return Found;
}

} // namespace fastindex
