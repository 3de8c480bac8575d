#include "tool/symbolize/ModuleSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace fastindex::tool {

Expected<Target> ModuleSet::load(StringRef Name) const {
  // Sanitizers may add the architecture.
  auto [Path, Arch] = Name.rsplit(':');
  if (Triple(Arch).getArch() == Triple::UnknownArch)
    Path = Name;
  if (sys::fs::is_directory(Path))
    return errorCodeToError(std::make_error_code(std::errc::is_a_directory));
  Expected<Binary> File = Binary::open(Path);
  if (!File) {
    // The reply names the module.
    std::string Message = toString(File.takeError());
    StringRef Cause = Message;
    Cause.consume_front((Path + ": ").str());
    return createStringError(Cause);
  }

  Target Opened{std::make_unique<Module>(*File, Flags.Lookup),
                -Flags.AdjustVma};
  if (const auto *Image = dyn_cast<object::COFFObjectFile>(&File->object());
      Image && Flags.RelativeAddresses)
    Opened.Bias += Image->getImageBase();
  if (Flags.Section.empty())
    return Opened;
  for (object::SectionRef Each : File->object().sections())
    if (expectedToOptional(Each.getName()) == Flags.Section) {
      Opened.Bias += Each.getAddress();
      return Opened;
    }
  return createStringError("cannot find section " + Flags.Section);
}

Expected<const Target *> ModuleSet::open(StringRef Name, bool ByBuildId) {
  if (ByBuildId) {
    if (!PathsByBuildId.contains(Name)) {
      std::optional<Binary> Found =
          Binary::findByBuildId(arrayRefFromStringRef(fromHex(Name)),
                                Flags.Lookup.Search.BuildIdDirs);
      if (!Found)
        return createStringError("could not find build ID");
      PathsByBuildId[Name] = Found->path();
    }
    Name = PathsByBuildId[Name];
  }
  auto [Slot, IsNew] = ByPath.try_emplace(Name);
  if (IsNew)
    if (Error E = load(Name).moveInto(Slot->second))
      return E;
  return Slot->second.Symbols ? &Slot->second : nullptr;
}

void ModuleSet::printCounters(raw_ostream &Out) const {
  for (auto [Name, Counter] : {std::pair{"units", &Counters::Units},
                               {"split units", &Counters::SplitUnits},
                               {"scope trees", &Counters::ScopeTrees},
                               {"line tables", &Counters::LineTables},
                               {"variable indexes", &Counters::VariableIndexes},
                               {"symbol sorts", &Counters::SymbolSorts}}) {
    size_t Sum = 0;
    for (const auto &Each : ByPath)
      if (const Module *Open = Each.second.Symbols.get())
        Sum += Open->debugInfo().counters().*Counter;
    Out << Name << ": " << Sum << '\n';
  }
}

/// GNU addr2line knows nothing outside the sections, where a symbol without a
/// size would still match. Sanitizers end each request with such an address.
static bool isInSection(const Module &In, uint64_t Address) {
  return any_of(In.binary().object().sections(), [&](object::SectionRef Each) {
    return Address - Each.getAddress() < Each.getSize() &&
           (Each.isText() || Each.isData() || Each.isBSS());
  });
}

static Places findPlaces(const Request &Asked, const Module &In) {
  Places Found;
  for (uint64_t Address : In.addressesOf(Asked.Symbol, Asked.SymbolOffset))
    if (Frame Place = In.flatCode(Address); Place.File)
      Found.Frames.push_back(std::move(Place));
  return Found;
}

Answer findAnswer(const Request &Asked, const Target *In,
                  const SymbolizeFlags &Flags) {
  if (!Asked.isValid())
    return CallChain{{Frame()}};
  const Module *Symbols = In ? In->Symbols.get() : nullptr;
  uint64_t Address =
      Asked.Address.value_or(Asked.SymbolOffset) + (In ? In->Bias : 0);
  if (Asked.Wants == Request::Kind::Data)
    return In ? Symbols->data(Address) : Global();
  if (Asked.Wants == Request::Kind::Frame)
    return In ? Symbols->locals(Address) : std::vector<Local>();
  if (!Asked.Address)
    return In ? findPlaces(Asked, *Symbols) : Places();
  if (!In)
    return CallChain{std::vector<Frame>(Flags.Inlines ? 0 : 1)};
  if (Flags.Speaks == Dialect::GnuAddr2Line && !isInSection(*Symbols, Address))
    return CallChain();
  if (!Flags.Inlines && Flags.Style != OutputStyle::Gnu)
    return CallChain{{Symbols->flatCode(Address)}};
  return CallChain{Symbols->code(Address, Flags.Inlines ? SIZE_MAX : 1)};
}

} // namespace fastindex::tool
