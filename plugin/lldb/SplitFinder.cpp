// LLDB always picks the package. It opens .dwo files one by one, though, so we
// look for those ourselves, as far as the search does not depend on its
// settings. Whatever is still missing is left to it, warning included.
//
// To add up the size of the debug info, LLDB asks each split symbol file for
// its share. Listening to those calls tells us which files it has.

#include "lldb/SplitFinder.h"
#include "fastindex/support/WorkerPool.h"
#include "lldb/Seam.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace fastindex::plugin {

static std::vector<sdk::SymbolFile *> askLldb(sdk::SymbolFile &File,
                                              bool LoadDwos) {
  std::vector<sdk::SymbolFile *> Opened;
  seam::Intercept Listener([&](const Call &C) {
    if (C.Of == Class::SplitSymbolFile)
      Opened.push_back(asPointer<sdk::SymbolFile>(C.Args[0]));
    return C.Of == Class::ElfFile ? onFileCall(C) : C.forward();
  });
  sdk::debugInfoSize(File, LoadDwos);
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

/// LLDB numbers a `.dwo` after its skeleton when it opens it, and later numbers
/// the compile units anew, without the type units between them. A file that it
/// opens after that would get the number of another unit.
static bool renumbersUnits(HeldFile &Main) {
  std::optional<Sections> Data = expectedToOptional(Main.sections());
  auto File =
      Data ? expectedToOptional(DebugFile::create(*Data)) : std::nullopt;
  return !File || any_of((*File)->units(), [](const Unit &U) {
    return U.isTypeUnit() && U.Section == SectionKind::Info;
  });
}

/// Gives each skeleton without a path the file that LLDB opened for it.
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

FoundSplitFiles findSplitFiles(sdk::SymbolFile &File, HeldFile &Main,
                               ArrayRef<SplitRef> Refs, bool OpenAll) {
  FoundSplitFiles Found;
  std::vector<sdk::SymbolFile *> Opened = askLldb(File, /*LoadDwos=*/false);
  if (Opened.size() == 1 && isPackage(*Opened[0])) {
    Found.Package = std::make_shared<HeldFile>(*Opened[0], /*IsSplit=*/true);
    Found.Files.PackagePath = Found.Package->info().Path;
    Found.Files.LoadPackage = [Package = Found.Package] {
      Package->borrowSections();
      return Package->sections();
    };
    // The first skeleton to be linked keeps the unit, and our rows assume so.
    if (OpenAll || hasDuplicateIds(Refs))
      sdk::linkSplitUnits(File);
    return Found;
  }
  std::vector<std::string> &Paths = Found.Files.DwoPaths;
  Paths = SplitSearch{Main.info().ModulePath, Main.info().Path, std::nullopt}
              .findDwos(Refs);
  if (is_contained(Paths, ""))
    adoptDwos(askLldb(File, /*LoadDwos=*/true), Refs, Paths);
  else if (OpenAll || renumbersUnits(Main))
    askLldb(File, /*LoadDwos=*/true);
  return Found;
}

} // namespace fastindex::plugin
