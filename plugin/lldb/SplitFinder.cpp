// LLDB picks the package. Without one we have it open every .dwo now, as it
// does while it indexes, because much depends on that: it warns of a missing
// file at once; it holds on to a file that is rebuilt later; and it numbers
// each file after its skeleton before it renumbers the units around any type
// units.
//
// To add up the size of the debug info, LLDB asks each split symbol file for
// its share. Listening to those calls tells us which files it has.

#include "lldb/SplitFinder.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/PrivateMutex.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace fastindex::plugin {

static std::vector<sdk::SymbolFile *> openedByLldb(sdk::SymbolFile &File) {
  std::vector<sdk::SymbolFile *> Opened;
  seam::Intercept Listener([&](const Call &C) {
    if (C.Of == Class::SplitSymbolFile)
      Opened.push_back(asPointer<sdk::SymbolFile>(C.Args[0]));
    return C.Of == Class::ElfFile ? onFileCall(C) : C.forward();
  });
  sdk::debugInfoSize(File);
  return Opened;
}

/// As opposed to a `.dwo` that an earlier command has opened. A package from a
/// symbol server has any name, and a broken one has no index.
static bool isPackage(sdk::SymbolFile &Split) {
  sdk::ObjectInfo Info = sdk::describe(Split, /*IsSplit=*/true);
  return Info.Sections[size_t(SectionKind::CuIndex)].Handle ||
         Info.Path.ends_with(".dwp");
}

static bool hasDuplicateIds(ArrayRef<SplitRef> Refs) {
  std::set<uint64_t> Ids;
  return any_of(
      Refs, [&](const SplitRef &Ref) { return !Ids.insert(Ref.DwoId).second; });
}

/// Has LLDB link skeletons to split units, as far as that cannot wait.
static Error linkSplitUnits(sdk::SymbolFile &File, HeldFile &Main,
                            ArrayRef<SplitRef> Refs,
                            ArrayRef<uint64_t> SkipUnits, bool InPackage) {
  Expected<Sections> Data = Main.sections();
  if (!Data)
    return Data.takeError();
  Expected<std::unique_ptr<DebugFile>> Dwarf = DebugFile::create(*Data);
  if (!Dwarf)
    return Dwarf.takeError();
  ArrayRef<Unit> Units = (*Dwarf)->units();
  size_t CompileUnits =
      count_if(Units, [](const Unit &U) { return !U.isTypeUnit(); });
  if (CompileUnits != Units.size())
    sdk::debugInfoSize(File, /*OpenDwos=*/true);
  // LLDB stops at a unit that it cannot read, yet trusts a skeleton's number.
  if (sdk::countCompileUnits(File) != CompileUnits)
    return Data->error(SectionKind::Info, 0,
                       "LLDB cannot read all of the units");
  // In a package the first skeleton to be linked keeps a unit; our rows assume
  // so.
  if (InPackage && !hasDuplicateIds(Refs))
    return Error::success();
  auto Link = [&](size_t I) {
    if (!Units[I].isTypeUnit() && !binary_search(SkipUnits, Units[I].Offset))
      sdk::linkSplitUnit(File, I);
  };
  if (InPackage || Main.isRelocatable())
    for_each(seq(Units.size()), Link);
  else
    parallelInside(File, Units.size(), Link);
  return Error::success();
}

/// Our own search ends where LLDB's settings come in. Gives each skeleton that
/// it left without a path the file that LLDB opened for it.
static void adoptDwos(ArrayRef<sdk::SymbolFile *> Opened,
                      ArrayRef<SplitRef> Refs,
                      std::vector<std::string> &Paths) {
  StringSet<> Claimed(from_range, Paths);
  std::vector<std::string> Others;
  for (sdk::SymbolFile *Dwo : Opened)
    if (std::string Path = sdk::objectPath(*Dwo); !Claimed.contains(Path))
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
}

bool mayHaveSplitFiles(const sdk::ObjectInfo &Main, ArrayRef<SplitRef> Refs) {
  // LLDB indexes the type units of a package even if no skeleton needs it.
  return !Refs.empty() || sys::fs::exists(Main.ModulePath + ".dwp");
}

Expected<FoundSplitFiles> findSplitFiles(sdk::SymbolFile &File, HeldFile &Main,
                                         ArrayRef<SplitRef> Refs,
                                         ArrayRef<uint64_t> SkipUnits) {
  FoundSplitFiles Found;
  std::vector<sdk::SymbolFile *> Opened = openedByLldb(File);
  bool InPackage = Opened.size() == 1 && isPackage(*Opened[0]);
  if (Error E = linkSplitUnits(File, Main, Refs, SkipUnits, InPackage))
    return E;
  if (InPackage) {
    Found.Package = std::make_shared<HeldFile>(*Opened[0], /*IsSplit=*/true);
    Found.Files.PackagePath = Found.Package->info().Path;
    Found.Files.LoadPackage = [Package = Found.Package] {
      Package->borrowSections();
      return Package->sections();
    };
    return Found;
  }
  std::vector<std::string> &Paths = Found.Files.DwoPaths;
  Paths = SplitSearch{Main.info().ModulePath, Main.info().Path, std::nullopt}
              .findDwos(Refs);
  if (is_contained(Paths, ""))
    adoptDwos(openedByLldb(File), Refs, Paths);
  return Found;
}

} // namespace fastindex::plugin
