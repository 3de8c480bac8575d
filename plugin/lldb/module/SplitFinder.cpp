// LLDB picks the package. Without one we have it open every .dwo now, as it
// does while it indexes, because much depends on that: it warns of a missing
// file at once; it holds on to a file that is rebuilt later; and it numbers
// each file after its skeleton before it renumbers the units around any type
// units.

#include "lldb/module/SplitFinder.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace fastindex::plugin {

/// As opposed to a `.dwo` that an earlier command has opened. A package from a
/// symbol server has any name, and a broken one has no index.
static bool isPackage(const ObjectInfo &Split) {
  return Split[SectionKind::CuIndex] || Split.Path.ends_with(".dwp");
}

static bool hasDuplicateIds(ArrayRef<SplitRef> Refs) {
  std::set<uint64_t> Ids;
  return any_of(
      Refs, [&](const SplitRef &Ref) { return !Ids.insert(Ref.DwoId).second; });
}

/// Has LLDB link skeletons to split units, as far as that cannot wait, and
/// gives the rest.
static Expected<std::vector<uint32_t>>
linkSplitUnits(Context &Shared, FileHandle File, BorrowedObject &Main,
               ArrayRef<SplitRef> Refs, ArrayRef<uint64_t> SkipUnits,
               bool InPackage) {
  Expected<Sections> Data = Main.sections();
  if (!Data)
    return Data.takeError();
  Expected<std::unique_ptr<UnitTable>> Dwarf = UnitTable::create(*Data);
  if (!Dwarf)
    return Dwarf.takeError();
  ArrayRef<Unit> Units = (*Dwarf)->units();
  size_t CompileUnits =
      count_if(Units, [](const Unit &U) { return !U.isTypeUnit(); });
  if (CompileUnits != Units.size())
    Shared.Lldb.Splits.openDwos(File);
  // LLDB stops at a unit that it cannot read, yet trusts a skeleton's number.
  if (Shared.Lldb.Units.countCompileUnits(File) != CompileUnits)
    return Data->error(SectionKind::Info, 0,
                       "LLDB cannot read all of the units");
  std::vector<uint32_t> Wanted;
  for (auto [Number, Each] : enumerate(Units))
    if (!Each.isTypeUnit() && !binary_search(SkipUnits, Each.Offset))
      Wanted.push_back(Number);
  // Otherwise a unit of a package is linked when it is needed. Of skeletons
  // with one id, the first to be linked keeps the unit; our rows assume so.
  if (InPackage ? hasDuplicateIds(Refs)
                : Main.isRelocatable() || !Shared.uses(Feature::ReadUnits))
    for (uint32_t Number : Wanted)
      Shared.Lldb.Splits.link(File, Number);
  else if (InPackage)
    return Wanted;
  else
    Shared.Lldb.Workers.run(
        File, Wanted.size(),
        [&](HostWorker &Worker, size_t I) { Worker.linkSplitUnit(Wanted[I]); });
  return std::vector<uint32_t>();
}

/// Our own search ends where LLDB's settings come in. Gives each skeleton that
/// it left without a path the file that LLDB opened for it.
static Error adoptDwos(Context &Shared, FileHandle File,
                       ArrayRef<SplitRef> Refs,
                       std::vector<std::string> &Paths) {
  Expected<std::vector<FileHandle>> Opened =
      Shared.Lldb.Splits.splitFiles(File);
  if (!Opened)
    return Opened.takeError();
  StringSet<> Claimed(from_range, Paths);
  std::vector<std::string> Others;
  for (FileHandle Dwo : *Opened)
    if (std::string Path = Shared.Lldb.Objects.objectPath(Dwo);
        !Claimed.contains(Path))
      Others.push_back(std::move(Path));
  std::vector<std::optional<uint64_t>> Ids(Others.size());
  parallelFor(Others.size(), [&](size_t I) {
    if (auto Dwo = expectedToOptional(openDwo(Others[I])))
      Ids[I] = expectedToOptional(readDwoId(**Dwo)).value_or(std::nullopt);
  });
  // By name too, since copies of one unit share an id.
  std::map<std::pair<uint64_t, StringRef>, StringRef> Found;
  for (auto [Id, Path] : zip(Ids, Others))
    if (Id)
      Found.try_emplace({*Id, sys::path::filename(Path)}, Path);
  for (auto [Ref, Path] : zip(Refs, Paths))
    if (auto Match = Found.find({Ref.DwoId, sys::path::filename(Ref.Name)});
        Path.empty() && Match != Found.end())
      Path = Match->second;
  return Error::success();
}

bool mayHaveSplitFiles(const ObjectInfo &Main, ArrayRef<SplitRef> Refs) {
  // LLDB indexes the type units of a package even if no skeleton needs it.
  return !Refs.empty() || sys::fs::exists(Main.ModulePath + ".dwp");
}

Expected<FoundSplitFiles> findSplitFiles(Context &Shared, FileHandle File,
                                         BorrowedObject &Main,
                                         ArrayRef<SplitRef> Refs,
                                         ArrayRef<uint64_t> SkipUnits) {
  if (!Shared.uses(Feature::Split))
    return createStringError(
        "it has split DWARF, and the feature split is off");
  FoundSplitFiles Found;
  std::vector<FileHandle> Opened;
  if (Error E = Shared.Lldb.Splits.splitFiles(File).moveInto(Opened))
    return E;
  bool InPackage =
      Opened.size() == 1 &&
      isPackage(Shared.Lldb.Objects.describe(Opened[0], /*IsSplit=*/true));
  if (Error E = linkSplitUnits(Shared, File, Main, Refs, SkipUnits, InPackage)
                    .moveInto(Found.Unlinked))
    return E;
  if (InPackage) {
    Shared.Lldb.Splits.readDwpHeaders(File);
    Found.Package =
        std::make_shared<BorrowedObject>(Shared, Opened[0], /*IsSplit=*/true);
    Found.Package->borrowSections();
    Found.Files.PackagePath = Found.Package->info().Path;
    Found.Files.LoadPackage = [Package = Found.Package] {
      return Package->sections();
    };
    return Found;
  }
  std::vector<std::string> &Paths = Found.Files.DwoPaths;
  Paths = SplitSearch{Main.info().ModulePath, Main.info().Path, std::nullopt}
              .findDwos(Refs);
  if (is_contained(Paths, ""))
    if (Error E = adoptDwos(Shared, File, Refs, Paths))
      return E;
  return Found;
}

} // namespace fastindex::plugin
