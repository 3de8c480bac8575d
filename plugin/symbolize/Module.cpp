#include "fastindex/symbolize/Module.h"
#include "fastindex/dwarf/DebugData.h"
#include "fastindex/support/WorkerPool.h"
#include "fastindex/symbolize/ScopeTree.h"
#include "symbolize/CodeMap.h"
#include "symbolize/Demangle.h"
#include "symbolize/OnDemand.h"
#include "symbolize/SymbolTable.h"
#include "symbolize/Variables.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/Path.h"

using namespace llvm;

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
    return ensure(Variables, [&] { return VariableIndex(Of); });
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
    std::optional<Symbol> Found;
    if ((!usesMap() || !Map->hasSymbols() ||
         !fromMap(Map->symbolAt(Address), Found)) &&
        symbols())
      Found = symbols()->find(Address);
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

  bool usesMap() const { return Map && !IsMapDamaged; }

  RawChain chainAt(uint64_t Address, size_t MaxFrames) {
    RawChain Chain;
    if (usesMap() && (Map->isMended() || Address >= Of.Debug.lowestCode()) &&
        fromMap(Map->chainAt(Address, MaxFrames, Of.Options), Chain))
      return Chain;
    const DwarfUnit *Unit = unitAt(Address);
    return Unit
               ? chainFromDwarf(*Unit, callsAt(Unit->split(), Address), Address,
                                sectionAt(Address), MaxFrames, Of.Options)
               : Chain;
  }

  /// A symbol outranks DWARF, which `-gline-tables-only` leaves with short
  /// names.
  void addSymbol(uint64_t Address, bool WithFile, RawChain &To) {
    if (Of.Options.Names != NameStyle::Linkage)
      return;
    To.Names.resize(To.Frames.size());
    const char *&Name = To.Names.back();
    std::optional<Symbol> Found = symbolAt(Address, /*AlsoHidden=*/!Name);
    auto IsMangled = [](StringRef Text) { return Text.starts_with("_Z"); };
    if (!Found || (Name && !Of.Options.SymbolsOutrank &&
                   (IsMangled(Name) || !IsMangled(Found->Name))))
      return;
    Frame &Outermost = To.Frames.back();
    Outermost.IsOnlySymbol = !std::exchange(Name, Found->Name);
    Outermost.StartAddress = Found->Address;
    if (WithFile && *Found->File)
      Outermost.File = Found->File;
  }

  std::vector<Frame> withNames(RawChain Chain) const {
    for (auto [Name, Each] : zip(Chain.Names, Chain.Frames))
      if (Name)
        Each.Function = Of.displayName(Name);
    // A line table gives an absolute name whole, in every style.
    if (Of.Options.Paths == PathStyle::BaseName)
      for (Frame &Each : Chain.Frames) {
        if (Each.File)
          Each.File = sys::path::filename(*Each.File).str();
        Each.StartFile = sys::path::filename(Each.StartFile).str();
      }
    return std::move(Chain.Frames);
  }

  std::unique_ptr<CodeMap> Map;
  Lazy<std::unique_ptr<Module>> Apart;
  /// Tells this module from any that had its place in memory before.
  const uint64_t Serial = [] {
    static std::atomic<uint64_t> Next = 0;
    return ++Next;
  }();

private:
  /// After a fault the DWARF answers, and nothing is lost.
  template <class T> bool fromMap(Expected<T> Answer, T &Into) {
    if (!errorToBool(std::move(Answer).moveInto(Into)))
      return true;
    IsMapDamaged = true;
    return false;
  }

  Expected<std::unique_ptr<SymbolTable>> open(const Binary &File) const {
    return SymbolTable::open(File, Of.Options.Untag, Of.Debug.counters());
  }

  const Module &Of;
  std::atomic<bool> IsMapDamaged = false;
  LazyMap<const DwarfUnit *, ScopeTree> Trees;
  Lazy<VariableIndex> Variables;
  Lazy<std::unique_ptr<SymbolTable>> Symbols, HiddenSymbols;
};

Module::Module(const Binary &Program, SymbolizeOptions Chosen)
    : Program(Program), Options(std::move(Chosen)),
      Debug(Program, Options.Search), Built(std::make_unique<Tables>(*this)) {}

Module::~Module() = default;

void Module::prepare(size_t Queries, bool ForData) const {
  if (usesCodeMap() && !ForData)
    return;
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

Expected<OwnedBytes> Module::makeCodeMap(unsigned Workers,
                                         Progress &Meter) const {
  if (Program.object().isRelocatableObject())
    return createStringError(Program.path() +
                             ": an object file gets no code map");
  auto Plain = SymbolTable::open(Program, /*Untag=*/false, Debug.counters());
  if (!Plain)
    return Plain.takeError();
  ArrayRef<Symbol> Sorted = (*Plain)->sorted();
  bool HasTags = any_of(Sorted, [](const Symbol &Each) {
    return Each.Address != uint64_t(SignExtend64<56>(Each.Address));
  });
  return writeCodeMap(Debug, HasTags ? std::nullopt : std::optional(Sorted),
                      Workers, Meter);
}

/// Whether dropped code, which starts at zero, may reach real code in \p Map.
/// It shows just below the real code, unless units have their addresses from
/// `.debug_ranges`, in which a linker leaves it empty.
static bool mayShowDroppedCode(const CodeMap &Map, const DebugInfo &Debug) {
  if (!Debug.isDropped(0))
    return false;
  std::optional<RawChain> Below = expectedToOptional(Map.chainAt(
      Debug.lowestCode() - 1, 1, SymbolizeOptions{.Declarations = false}));
  return !Below || Below->IsInUnit ||
         (Debug.debugFile().has(SectionKind::Ranges) &&
          !Debug.debugFile().has(SectionKind::Aranges));
}

Error Module::useCodeMap(std::unique_ptr<ByteSource> Map) {
  uint64_t Size = Map->size();
  Expected<std::unique_ptr<CodeMap>> Opened = CodeMap::open(std::move(Map));
  if (!Opened)
    return Opened.takeError();
  if (!(*Opened)->isMended() && mayShowDroppedCode(**Opened, Debug))
    return createStringError("the code map may show code that was dropped");
  Built->Map = std::move(*Opened);
  ++Debug.counters().CodeMaps;
  Debug.counters().Bytes += Size;
  return Error::success();
}

const Module &Module::forSymbols() const {
  if (!Program.object().isELF() || !Program.object().isRelocatableObject())
    return *this;
  const Module *Moved = ensureOrWarn(
      Built->Apart, Debug, [&]() -> Expected<std::unique_ptr<Module>> {
        Expected<Binary> Copy = Program.withSectionsApart();
        if (!Copy)
          return Copy.takeError();
        return std::make_unique<Module>(*Copy, Options);
      });
  return Moved ? *Moved : *this;
}

bool Module::usesCodeMap() const { return Built->usesMap(); }

size_t Module::neighbourhoodOf(uint64_t Address) const {
  return usesCodeMap() ? 0 : Debug.unitAt(Address).value_or(SIZE_MAX - 1) + 1;
}

/// The same few names are inlined everywhere, and demangling is most of a
/// reply.
std::string Module::displayName(const char *Name) const {
  if (!Options.Demangle)
    return Name;
  struct Recent {
    uint64_t Module = 0;
    const char *Mangled = nullptr;
    std::string Text;
  };
  constexpr size_t MaxKept = 4 << 10;
  thread_local std::array<Recent, 1024> Recents;
  Recent &Slot = Recents[hash_value(Name) % Recents.size()];
  if (Slot.Module == Built->Serial && Slot.Mangled == Name)
    return Slot.Text;
  const auto *Image = dyn_cast<object::COFFObjectFile>(&Program.object());
  std::string Text =
      Options.Demangler
          ? Options.Demangler(Name)
          : demangleName(Name, Image && Image->getMachine() ==
                                            COFF::IMAGE_FILE_MACHINE_I386
                                   ? Spelling::Win32
                                   : Spelling::Brief);
  if (Text.size() <= MaxKept)
    Slot = {Built->Serial, Name, Text};
  return Text;
}

std::vector<Frame> Module::code(uint64_t Address, size_t MaxFrames) const {
  RawChain Chain = Built->chainAt(Address, MaxFrames);
  if (!Chain.IsCut)
    Built->addSymbol(Address, /*WithFile=*/Chain.Names.empty() &&
                                  !Chain.Frames.back().File,
                     Chain);
  return Built->withNames(std::move(Chain));
}

Frame Module::flatCode(uint64_t Address) const {
  RawChain Chain = Built->chainAt(Address, 1);
  Built->addSymbol(Address, /*WithFile=*/!Chain.IsInUnit, Chain);
  return Built->withNames(std::move(Chain)).front();
}

Global Module::data(uint64_t Address) const {
  Global Result;
  std::optional<Symbol> Found = Built->symbolAt(Address, /*AlsoHidden=*/true);
  if (Found)
    Result = {displayName(Found->Name), Found->Address, Found->Size,
              Found->File};
  Die Variable = Built->variables().find(Address, Found);
  Result.Line = uint32_t(declaredLine(Variable));
  if (Result.Line)
    Result.File = declaredFile(Variable, PathStyle::Absolute);
  return Result;
}

std::vector<Local> Module::locals(uint64_t Address) const {
  const DwarfUnit *Unit = Built->unitAt(Address);
  if (!Unit)
    return {};
  ScopeTree::Scopes Calls = Built->callsAt(Unit->split(), Address);
  return Calls.empty() ? std::vector<Local>()
                       : localsOf(Calls.front(), Calls.back());
}

std::vector<uint64_t> Module::addressesOf(StringRef Name,
                                          uint64_t Offset) const {
  std::vector<uint64_t> Found;
  std::string Wanted = Name.str();
  auto Search = [&](const SymbolTable *Table) {
    if (Table)
      Table->forEach([&](Symbol Each) {
        if (std::strcmp(Each.Name, Wanted.c_str()) == 0)
          Found.push_back(Each.Address + Offset);
      });
  };
  Search(Built->symbols());
  if (Found.empty())
    Search(Built->hiddenSymbols());
  sort(Found);
  Found.erase(unique(Found), Found.end());
  return Found;
}

std::optional<uint64_t> Module::addressOf(StringRef Name) const {
  std::optional<uint64_t> Found;
  if (Name.empty() || Name.contains('\0'))
    return Found;
  for (const SymbolTable *Table : {Built->symbols(), Built->hiddenSymbols()})
    if (Table && !Found)
      Table->forEach([&](Symbol Each) {
        // It may have a version.
        if (!Found && std::strncmp(Each.Name, Name.data(), Name.size()) == 0 &&
            is_contained({'\0', '@'}, Each.Name[Name.size()]))
          Found = Each.Address;
      });
  return Found;
}

} // namespace fastindex
