#include "tool/symbolize/ModuleSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/COFF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace fastindex::tool {

/// What a module takes is known only after its first answers, so a batch opens
/// no more than this.
static constexpr size_t MaxNewlyOpened = 8;

static constexpr std::pair<const char *, std::atomic<size_t> Counters::*>
    CounterNames[] = {{"units", &Counters::Units},
                      {"split units", &Counters::SplitUnits},
                      {"scope trees", &Counters::ScopeTrees},
                      {"line tables", &Counters::LineTables},
                      {"variable indexes", &Counters::VariableIndexes},
                      {"symbol sorts", &Counters::SymbolSorts},
                      {"code maps", &Counters::CodeMaps}};

uint64_t Target::footprint() const {
  // The floor keeps the number of mappings far below the kernel's limit.
  return std::max<uint64_t>({Symbols->binary().content().size(),
                             Symbols->debugInfo().counters().Bytes, 256 << 10});
}

Expected<Binary> ModuleSet::openFile(StringRef Name, std::string &Arch) const {
  // Sanitizers may add the architecture.
  auto [Path, Suffix] = Name.rsplit(':');
  if (Triple(Suffix).getArch() == Triple::UnknownArch)
    Path = Name;
  else
    Arch = Suffix;
  if (sys::fs::is_directory(Path))
    return errorCodeToError(std::make_error_code(std::errc::is_a_directory));
  // A pipe that a request names might never be written to.
  bool IsStream = Name == Flags.Object &&
                  Flags.Speaks != Dialect::GnuAddr2Line &&
                  (Path == "-" || sys::fs::get_file_type(Path) ==
                                      sys::fs::file_type::fifo_file);
  auto Read = [&]() -> Expected<Binary> {
    auto Data = MemoryBuffer::getFileOrSTDIN(Path);
    return Data ? Binary::parse(std::move(*Data))
                : errorCodeToError(Data.getError());
  };
  Expected<Binary> File = IsStream ? Read() : Binary::openSlice(Path, Arch);
  // The reply names the module.
  if (!File)
    return createStringError(causeOf(File.takeError(), Path));
  if (Flags.Speaks == Dialect::GnuAddr2Line &&
      File->object().isRelocatableObject())
    return File->withSectionsApart();
  return *File;
}

Expected<Target> ModuleSet::load(StringRef Name) const {
  SymbolizeOptions Options = Flags.Lookup;
  Expected<Binary> File = openFile(Name, Options.Search.Arch);
  if (!File)
    return File.takeError();
  Target Opened{std::make_shared<Module>(*File, std::move(Options)),
                -Flags.AdjustVma};
  const object::ObjectFile &Object = File->object();
  if (const auto *Image = dyn_cast<object::COFFObjectFile>(&Object);
      Image && Flags.RelativeAddresses)
    Opened.Bias += Image->getImageBase();
  if (Flags.Speaks == Dialect::GnuAddr2Line)
    if (Error E =
            GnuLookup::create(*Opened.Symbols, Flags).moveInto(Opened.Gnu))
      return E;
  // A slice of a universal file is a copy, which its path does not stand for.
  uint64_t OnDisk = 0;
  if (Flags.Cache.Cache && !Flags.ShowSearch && !Object.isRelocatableObject() &&
      !sys::fs::file_size(File->path(), OnDisk) &&
      OnDisk == File->content().size())
    Opened.MayGetMap = attachCodeMap(*Opened.Symbols, Flags.Cache);
  return Opened;
}

Expected<std::string> ModuleSet::pathOf(StringRef BuildId) {
  auto [Known, IsNew] = PathsByBuildId.try_emplace(BuildId);
  if (IsNew) {
    const DebugSearch &Search = Flags.Lookup.Search;
    std::string Id = fromHex(BuildId);
    if (auto Found = Search.findByBuildId(arrayRefFromStringRef(Id)))
      Known->second = Found->path();
    else if (Search.Fetch)
      Known->second = Search.Fetch(arrayRefFromStringRef(Id));
  }
  if (Known->second.empty())
    return createStringError("could not find build ID");
  return Known->second;
}

Expected<const Target *> ModuleSet::open(StringRef Name, bool ByBuildId) {
  std::string Path;
  if (ByBuildId) {
    if (Error E = pathOf(Name).moveInto(Path))
      return E;
    Name = Path;
  }
  auto [Slot, IsNew] = ByName.try_emplace(Name, Open.end());
  if (IsNew) {
    Expected<Target> Opened = load(Name);
    if (!Opened)
      return Opened.takeError();
    Slot->second = Open.insert(Open.begin(), {Name.str(), std::move(*Opened)});
    recount(Open.front());
    ++NewlyOpened;
  }
  if (Slot->second == Open.end())
    return nullptr;
  Open.splice(Open.begin(), Open, Slot->second);
  Touched.insert(&Open.front());
  return &Open.front().Opened;
}

void ModuleSet::recount(Entry &Used) {
  Size -= std::exchange(Used.Counted, Used.Opened.footprint());
  Size += Used.Counted;
}

bool ModuleSet::isFull() const {
  return NewlyOpened >= MaxNewlyOpened ||
         (NewlyOpened && Size > Flags.CacheSize);
}

void ModuleSet::trim() {
  NewlyOpened = 0;
  for (Entry *Used : std::exchange(Touched, {}))
    recount(*Used);
  for (; Size > Flags.CacheSize && Open.size() > 1; ++NumClosed) {
    const Entry &Last = Open.back();
    for (auto [Sum, Named] : zip_equal(ClosedCounts, CounterNames))
      Sum += Last.Opened.Symbols->debugInfo().counters().*Named.second;
    Size -= Last.Counted;
    ByName.erase(Last.Name);
    Open.pop_back();
  }
}

void ModuleSet::offerTo(IdleWriter &Writer) {
  for (Entry &Each : Open) {
    auto &[Symbols, Bias, Gnu, MayGetMap] = Each.Opened;
    const Counters &Counts = Symbols->debugInfo().counters();
    if (!MayGetMap || Symbols->usesCodeMap() || !Counts.Units ||
        Counts.DwarfBytes < Flags.Cache.CacheMinSize)
      continue;
    Writer.add(Symbols, Flags.Lookup.Search, Flags.Cache);
    MayGetMap = false;
  }
}

void ModuleSet::printWarnings() const {
  for (const Entry &Each :
       make_range(Open.begin(),
                  std::next(Open.begin(), std::ptrdiff_t(Touched.size()))))
    for (const std::string &Warning :
         Each.Opened.Symbols->debugInfo().takeWarnings())
      Flags.warn(Warning);
}

void ModuleSet::printCounter(raw_ostream &Out, size_t Which) const {
  size_t Sum = ClosedCounts[Which];
  for (const Entry &Each : Open)
    Sum +=
        Each.Opened.Symbols->debugInfo().counters().*CounterNames[Which].second;
  Out << CounterNames[Which].first << ": " << Sum << '\n';
}

void ModuleSet::printCounters(raw_ostream &Out) const {
  for (size_t Which = 0; Which + 1 < ClosedCounts.size(); ++Which)
    printCounter(Out, Which);
}

void ModuleSet::printOtherCounters(raw_ostream &Out) const {
  printCounter(Out, ClosedCounts.size() - 1);
  Out << "modules closed: " << NumClosed << '\n';
}

} // namespace fastindex::tool
