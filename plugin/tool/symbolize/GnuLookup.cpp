#include "tool/symbolize/GnuLookup.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::object;

namespace fastindex::tool {

static bool takesMemory(SectionRef Section) {
  return isa<ELFObjectFileBase>(Section.getObject())
             ? ELFSectionRef(Section).getFlags() & ELF::SHF_ALLOC
             : Section.isText() || Section.isData() || Section.isBSS();
}

static bool hasFormat(const ObjectFile &Object, StringRef Name) {
  if (Name.empty() || Name == "default" || Name == Object.getFileFormatName())
    return true;
  if (Object.isCOFF())
    return (Name.consume_front("pei-") || Name.consume_front("pe-")) &&
           Object.getFileFormatName().ends_with_insensitive(Name);
  return Object.isELF() &&
         Name.consume_front(Object.getBytesInAddress() == 8 ? "elf64-"
                                                            : "elf32-") &&
         Name == (Object.isLittleEndian() ? "little" : "big");
}

/// The dynamic ones count only if there are no others.
static ObjectFile::symbol_iterator_range symbolsOf(const ObjectFile &Object) {
  const auto *Elf = dyn_cast<ELFObjectFileBase>(&Object);
  if (!Elf || !Object.symbols().empty())
    return Object.symbols();
  return {Elf->getDynamicSymbolIterators().begin(),
          Elf->getDynamicSymbolIterators().end()};
}

Expected<std::unique_ptr<GnuLookup>>
GnuLookup::create(const Module &Of, const SymbolizeFlags &Flags) {
  auto New = std::make_unique<GnuLookup>(Of, Flags);
  const ObjectFile &Object = New->object();
  if (!hasFormat(Object, Flags.Format))
    return createStringError("its format is " + Object.getFileFormatName() +
                             ", not " + Flags.Format);
  for (SectionRef Each : Object.sections()) {
    bool IsNamed = !Flags.Section.empty() &&
                   expectedToOptional(Each.getName()) == Flags.Section;
    if ((IsNamed || Flags.Section.empty()) && takesMemory(Each))
      New->Searched.push_back(Each);
    if (IsNamed)
      return New;
  }
  if (!Flags.Section.empty())
    return createStringError("cannot find section " + Flags.Section);
  return New;
}

uint64_t GnuLookup::statedAddress(SectionRef Section) const {
  return object().isELF() && object().isRelocatableObject()
             ? 0
             : Section.getAddress();
}

uint64_t GnuLookup::addressOf(StringRef Symbol, uint64_t Offset) const {
  for (bool Demangled : {false, true})
    for (SymbolRef Each : symbolsOf(object())) {
      StringRef Name = expectedToOptional(Each.getName()).value_or("");
      if (Demangled ? Flags.Lookup.Demangler(Name.str().c_str()) != Symbol
                    : Name != Symbol)
        continue;
      uint64_t Address =
          expectedToOptional(Each.getAddress()).value_or(0) + Offset;
      auto Home = expectedToOptional(Each.getSection())
                      .value_or(object().section_end());
      return Home == object().section_end()
                 ? Address
                 : Address - Home->getAddress() + statedAddress(*Home);
    }
  return 0;
}

void GnuLookup::settle(Request &Asked) const {
  uint64_t Address = Asked.Address ? *Asked.Address
                                   : addressOf(std::exchange(Asked.Symbol, ""),
                                               Asked.SymbolOffset);
  Asked.Address = Address & tombstone(object().getBytesInAddress());
}

std::vector<GnuLookup::Function> GnuLookup::listFunctions() const {
  std::vector<Function> All;
  std::optional<StringRef> File;
  // With several files in the table, it cannot tell that of a global.
  bool SawSymbol = false, HasSeveralFiles = false;
  for (ELFSymbolRef Each : symbolsOf(object())) {
    uint8_t Type = Each.getELFType();
    StringRef Name = expectedToOptional(Each.getName()).value_or("");
    if (Type == ELF::STT_FILE) {
      File = Name;
      HasSeveralFiles = SawSymbol;
      continue;
    }
    SawSymbol = true;
    bool IsLocal = Each.getBinding() == ELF::STB_LOCAL;
    bool IsAnnotation = !Each.getSize() && IsLocal && Type == ELF::STT_NOTYPE &&
                        (Each.getOther() & 3) == ELF::STV_HIDDEN;
    auto Home =
        expectedToOptional(Each.getSection()).value_or(object().section_end());
    if (Home != object().section_end() && !IsAnnotation &&
        is_contained({ELF::STT_NOTYPE, ELF::STT_FUNC, ELF::STT_GNU_IFUNC},
                     Type) &&
        !(expectedToOptional(Each.getFlags()).value_or(0) &
          SymbolRef::SF_FormatSpecific))
      All.push_back({Home->getIndex(),
                     expectedToOptional(Each.getAddress()).value_or(0),
                     std::max<uint64_t>(Each.getSize(), 1), All.size(), Name,
                     IsLocal || !HasSeveralFiles ? File : std::nullopt});
  }
  // At one address the largest counts, and of those the first. It goes last.
  std::ranges::sort(All, {}, [](const Function &Each) {
    return std::tuple(Each.Section, Each.Address, Each.Size, ~Each.Number);
  });
  return All;
}

/// Whatever its size says.
const GnuLookup::Function *GnuLookup::functionBefore(SectionRef In,
                                                     uint64_t Address) const {
  const std::vector<Function> &All = cantFail(Functions.get(
      [&]() -> Expected<std::vector<Function>> { return listFunctions(); }));
  auto After = partition_point(All, [&](const Function &Each) {
    return std::pair(Each.Section, Each.Address) <=
           std::pair(In.getIndex(), Address);
  });
  return After != All.begin() && After[-1].Section == In.getIndex() ? &After[-1]
                                                                    : nullptr;
}

CallChain GnuLookup::callsIn(SectionRef Section, uint64_t Offset) const {
  uint64_t Address = Section.getAddress() + Offset;
  std::vector<Frame> Frames = Of.code(Address, Flags.Inlines ? SIZE_MAX : 1);
  Frame &Last = Frames.back();
  // GNU's tool does not know the symbols of `.gnu_debugdata`, which are better.
  if (object().isELF() &&
      (!Last.Function ||
       (Last.IsOnlySymbol && Of.binary().section(".gnu_debugdata").empty()))) {
    Last.Function.reset();
    if (!Last.Line)
      Last.File.reset();
    if (Global Variable = Section.isText() ? Global() : Of.data(Address);
        Variable.Start == Address && Variable.Line) {
      Last.File = Variable.File;
      if (Last.File && Flags.Lookup.Paths == PathStyle::BaseName)
        Last.File = sys::path::filename(*Last.File).str();
      Last.Line = Variable.Line;
    }
    if (const Function *Nearest = functionBefore(Section, Address)) {
      Last.Function = Flags.Lookup.Demangle
                          ? Flags.Lookup.Demangler(Nearest->Name.str().c_str())
                          : Nearest->Name.str();
      if (!Last.File && Nearest->File)
        Last.File = *Nearest->File;
    }
  }
  return Last.Function || Last.File ? CallChain{std::move(Frames)}
                                    : CallChain();
}

CallChain GnuLookup::callsAt(uint64_t Address) const {
  for (SectionRef Each : Searched)
    if (uint64_t Offset =
            Address - (Flags.Section.empty() ? statedAddress(Each) : 0);
        Offset < Each.getSize())
      if (CallChain Found = callsIn(Each, Offset); !Found.Frames.empty())
        return Found;
  return {};
}

} // namespace fastindex::tool
