#include "tool/Preparer.h"
#include "fastindex/cache/ObtainNames.h"
#include "fastindex/cache/ObtainRanges.h"
#include "fastindex/dwarf/NameCoverage.h"
#include "fastindex/symbols/FileSymbols.h"
#include "support/FeatureTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FormatVariadic.h"
#include <dlfcn.h>

using namespace llvm;
using namespace fastindex::symbols;

namespace fastindex::tool {
namespace {

/// Waits until the identities of files that were just written can be trusted.
void waitUntilSettled(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    if (auto File = expectedToOptional(FileIdentity::of(Path));
        File && File->Unsettled < std::chrono::seconds(3))
      std::this_thread::sleep_for(File->Unsettled);
}

class FileSource : public DwarfSource {
public:
  explicit FileSource(IndexInput Input) : Input(std::move(Input)) {}

  Expected<FileIdentity> identity() override {
    waitUntilSettled(Search.DebugPath);
    return FileIdentity::of(Search.DebugPath);
  }
  std::optional<Digest> joinedKey() const override {
    return Input.Joined ? std::optional(Input.Joined->Key) : std::nullopt;
  }
  uint64_t dwarfSize() const override { return 0; }
  /// Opens the file anew, so that nothing is read before its identity is taken.
  Expected<Sections> sections() override {
    std::optional<Digest> Key = joinedKey();
    if (Error E = Binary::open(Search.DebugPath).moveInto(Input.Debug))
      return E;
    if (Error E = Input.join())
      return E;
    if (joinedKey() != Key)
      return createStringError(Search.DebugPath +
                               ": changed while it was read");
    return Input.load(DieSections);
  }
  Expected<SplitFiles> locate(ArrayRef<SplitRef> Refs) override {
    SplitFiles Files = Search.locate(Refs);
    waitUntilSettled(Files.PackagePath);
    waitUntilSettled(Files.DwoPaths);
    return Files;
  }

private:
  IndexInput Input;
  const SplitSearch &Search = Input.Search;
};

Expected<Demangler> demanglerOf(unsigned Lldb) {
  if (Lldb == LLVM_VERSION_MAJOR)
    return Demangler::own();
  std::string Name = formatv("libLLVM.so.{0}.1", Lldb);
  if (void *Library = dlopen(Name.c_str(), RTLD_LAZY | RTLD_LOCAL))
    return Demangler::in(Library, Lldb);
  return createStringError("its demangler, in " + Name +
                           ", is not on the library path");
}

/// The tables own the text of the names.
struct FileNames {
  std::vector<ElfTable> Tables;
  std::vector<Name> Names;

  static Expected<FileNames> of(const Binary &Program, const Binary &Debug,
                                unsigned Lldb) {
    Expected<std::vector<ElfTable>> Tables = findSymbolTables(Program, Debug);
    if (!Tables)
      return Tables.takeError();
    Expected<SymbolList> List = readSymbols(*Tables, NameRules::forLldb(Lldb));
    if (!List)
      return List.takeError();
    return FileNames{std::move(*Tables), std::move(List->Names)};
  }
};

uint64_t firstCodeAddress(const Binary &Program) {
  uint64_t First = UINT64_MAX;
  for (object::ELFSectionRef Section : Program.object().sections())
    if (Section.getType() == ELF::SHT_PROGBITS &&
        Section.getFlags() & ELF::SHF_EXECINSTR)
      First = std::min(First, Section.getAddress());
  return First == UINT64_MAX ? 0 : First;
}

/// What we cannot make, LLDB makes itself. That is no failure.
std::string leftToLldb(StringRef What, Error Reason) {
  return formatv("; {0}: left to LLDB ({1})", What,
                 toString(std::move(Reason)));
}

Expected<std::string> describe(StringRef What, size_t Count,
                               const CacheOutcome &Outcome) {
  if (std::string Problem = Outcome.problem(); !Problem.empty())
    return createStringError(Problem);
  return formatv("; {0} {1} {2}", Count, What,
                 Outcome.WasLoaded ? "up to date" : "built");
}

} // namespace

bool Preparer::isWorthwhile(StringRef Path) const {
  if (expectedToOptional(Flags.open(Path)))
    return true;
  std::optional<Binary> Program = expectedToOptional(Binary::open(Path));
  std::optional<FileNames> Own =
      Program ? expectedToOptional(FileNames::of(*Program, *Program, Lldb))
              : std::nullopt;
  return Own && areWorthCaching(Own->Names, Chosen);
}

Expected<std::string> Preparer::index(const IndexInput &Input,
                                      Progress &Meter) const {
  Stopwatch Timer;
  IndexRequest Request{{Rules::forLldb(Lldb)},
                       Chosen,
                       IndexRequest::Reuse::IfFreshAndWhole,
                       Shared};
  // What was asked for is cached, whatever its size.
  Request.Chosen.CacheMinSize = 0;
  Expected<NameCoverage> Covered = NameCoverage::of(Input.Debug);
  if (!Covered)
    return Covered.takeError();
  Request.Options.SkipUnits = std::move(Covered->Units);
  Request.Options.SkipSignatures = std::move(Covered->Signatures);

  FileSource Source(Input);
  ObtainedIndex Result;
  if (Error E = obtainIndex(Source, Request, Meter, Result))
    return E;
  if (!Result.Names)
    return "needs no index, as .debug_names covers it";
  if (std::string Problem = Result.Cache.problem(); !Problem.empty())
    return createStringError(Problem);
  std::string Line =
      Result.Cache.WasLoaded
          ? formatv("up to date, {0} rows", Result.Names->numRows()).str()
          : formatv("built, {0} rows in {1:f2} s", Result.Names->numRows(),
                    Timer.seconds())
                .str();
  if (!Request.Options.SkipUnits.empty())
    Line += ", for the units that .debug_names leaves out";
  return Line;
}

Expected<std::string> Preparer::symbols(const Binary &Program,
                                        const Binary &Debug) const {
  Expected<FileNames> Own = FileNames::of(Program, Debug, Lldb);
  if (!Own)
    return leftToLldb("symbols", Own.takeError());
  if (!areWorthCaching(Own->Names, Chosen))
    return "";
  Expected<Demangler> With = demanglerOf(Lldb);
  CacheOutcome Outcome;
  if (Error E = With ? obtainNameParts(Program.path(), Own->Names, *With,
                                       Chosen, Shared, Outcome)
                           .takeError()
                     : With.takeError())
    return leftToLldb("symbols", std::move(E));
  return describe("symbols", Own->Names.size(), Outcome);
}

Expected<std::string> Preparer::addresses(const Binary &Program,
                                          const IndexInput &Input) const {
  Expected<Sections> Data = Input.load(UnitRangeSections);
  if (!Data)
    return Data.takeError();
  Expected<UnitRangeReader> Reader =
      UnitRangeReader::create(std::move(*Data), firstCodeAddress(Program));
  CacheOutcome Outcome;
  Expected<UnitRanges> Ranges =
      Reader ? obtainUnitRanges(*Reader, Chosen, Shared, Outcome)
             : Reader.takeError();
  if (!Ranges)
    return leftToLldb("address ranges", Ranges.takeError());
  if (Outcome.File.empty())
    return "";
  return describe("address ranges", Ranges->Sorted.size(), Outcome);
}

Error Preparer::makeReadable(IndexInput &Input) {
  if (isChosen(Feature::SharedDwarf, Chosen))
    if (Error E = Input.join())
      return E;
  LastJoined = Input.Joined;
  Expected<Sections> Abbrevs = Input.load(SectionKind::Abbrev);
  if (!Abbrevs)
    return Abbrevs.takeError();
  FormsInUse Forms = FormsInUse::of(*Abbrevs);
  if (!Forms.Shared && !Forms.Unknown)
    return Error::success();
  return createStringError(
      Input.Debug.path() + ": LLDB cannot read its DWARF: " +
      (Forms.Unknown ? "it has the unknown form 0x" +
                           utohexstr(Forms.Unknown, /*LowerCase=*/true)
       : namesAltFile(Input.Debug)
           ? "it needs the shared file of dwz -m, and feature shared-dwarf is "
             "off"
           : "it needs a shared file, and does not say which"));
}

Expected<std::string> Preparer::prepare(StringRef Path, Progress &Meter) {
  Expected<Binary> Program = Binary::open(Path);
  if (!Program)
    return Program.takeError();
  if (Program->object().isRelocatableObject())
    return createStringError(Path + ": LLDB relocates an object file in its "
                                    "own way, so only the plugin caches one");
  Expected<IndexInput> Input = Flags.open(Path);
  if (!Input) {
    Expected<std::string> Symbols = symbols(*Program, *Program);
    if (!Symbols || !isWorthwhile(Path))
      return joinErrors(Input.takeError(), Symbols.takeError());
    consumeError(Input.takeError());
    return "no DWARF" + *Symbols;
  }

  std::string Line, Symbols, Addresses;
  if (Error E = makeReadable(*Input))
    return E;
  if (Error E = index(*Input, Meter).moveInto(Line))
    return E;
  if (Input->Joined)
    Line += ", joined with " + Input->Joined->SharedPath;
  if (!Program->object().isELF())
    return Line;
  const Binary &Debug =
      Program->has(SectionKind::Info) ? *Program : Input->Debug;
  if (Error E = joinErrors(symbols(*Program, Debug).moveInto(Symbols),
                           addresses(*Program, *Input).moveInto(Addresses)))
    return E;
  return Line + Symbols + Addresses;
}

} // namespace fastindex::tool
