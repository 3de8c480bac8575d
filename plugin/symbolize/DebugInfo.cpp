#include "fastindex/symbolize/DebugInfo.h"
#include "fastindex/dwarf/AltLink.h"
#include "fastindex/dwarf/Aranges.h"
#include "fastindex/support/WorkerPool.h"
#include "symbolize/AddressMap.h"
#include "symbolize/SymbolizedFile.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/MachO.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace fastindex {

using Role = SymbolizedFile::Role;
using FileOrError = Expected<std::unique_ptr<SymbolizedFile>>;

static Bytes uuidOf(const Binary &File) {
  const auto *MachO = dyn_cast<object::MachOObjectFile>(&File.object());
  return MachO ? MachO->getUuid() : Bytes();
}

static std::optional<Binary> findDsym(const Binary &Program,
                                      std::vector<std::string> Bundles) {
  Bundles.insert(Bundles.begin(), (Program.path() + ".dSYM").str());
  for (const std::string &Bundle : Bundles)
    if (auto Found = expectedToOptional(
            Binary::open((Bundle + "/Contents/Resources/DWARF/" +
                          path::filename(Program.path()))
                             .str()));
        Found && uuidOf(*Found) == uuidOf(Program))
      return Found;
  return std::nullopt;
}

/// Looks where llvm-symbolizer does, which is not quite where LLDB does.
static Binary findDebugFile(const Binary &Program, const DebugSearch &Search) {
  if (auto Found =
          uuidOf(Program).empty()
              ? Binary::findByBuildId(object::getBuildID(&Program.object()),
                                      Search.BuildIdDirs)
              : findDsym(Program, Search.DsymBundles))
    return *Found;
  SmallString<256> Path = Program.path();
  if (sys::fs::make_absolute(Path))
    return Program;
  std::string Home = path::parent_path(Path).str();
  return Program
      .followDebugLink({Home, Home + "/.debug", Search.DebugLinkRoot + Home})
      .value_or(Program);
}

DebugInfo::DebugInfo(Binary Program, DebugSearch Search)
    : Program(std::move(Program)), Search(std::move(Search)),
      Dwos(std::make_unique<SplitFileSet>()) {}

DebugInfo::~DebugInfo() = default;

const SymbolizedFile *DebugInfo::mainFile() const {
  return ensureOrWarn(Main, *this, [&] {
    return SymbolizedFile::load(*this, findDebugFile(Program, Search),
                                Role::Main);
  });
}

const SymbolizedFile *DebugInfo::sharedFile() const {
  return ensureOrWarn(Shared, *this, [&]() -> FileOrError {
    Expected<Binary> File =
        findAltFile(mainFile()->binary(), Search.BuildIdDirs);
    if (!File)
      return File.takeError();
    return SymbolizedFile::load(*this, *File, Role::Shared);
  });
}

const SymbolizedFile *DebugInfo::splitFile(const SplitRef &Ref) const {
  // Programs are often shipped without their split files, so that is no fault.
  auto Load = [&](StringRef Path) -> FileOrError {
    if (!sys::fs::exists(Path))
      return nullptr;
    Expected<Binary> File = Binary::open(Path);
    if (!File)
      return File.takeError();
    return SymbolizedFile::load(*this, *File, Role::Split);
  };
  if (const SymbolizedFile *Found = ensureOrWarn(Package, *this, [&] {
        return Load(Search.Package.empty()
                        ? (mainFile()->binary().path() + ".dwp").str()
                        : Search.Package);
      }))
    return Found;
  SmallString<256> Path;
  if (path::is_relative(Ref.Name))
    Path = Ref.CompDir.value_or("");
  path::append(Path, Ref.Name);
  return ensureOrWarn((*Dwos)[std::string(Path)], *this,
                      [&] { return Load(Path); });
}

size_t DebugInfo::numUnits() const {
  const SymbolizedFile *File = mainFile();
  return File ? File->debug().units().size() : 0;
}

const DwarfUnit *DebugInfo::unit(size_t Index) const {
  return Index < numUnits()
             ? mainFile()->unit(mainFile()->debug().units()[Index])
             : nullptr;
}

AddressMap DebugInfo::mapUnits() const {
  if (!mainFile())
    return {};
  const UnitTable &File = mainFile()->debug();
  ArrayRef<Unit> Headers = File.units();
  std::vector<Span> Spans;
  auto Add = [&](size_t Index, ArrayRef<AddressRange> Ranges) {
    for (AddressRange Range : Ranges)
      Spans.push_back({Range, Index});
  };

  std::vector<bool> Listed(Headers.size());
  warn(readAranges(File.sections(), [&](uint64_t Offset, auto Ranges) {
    const Unit *Found = partition_point(Headers, [&](const Unit &U) {
      return U.Section == SectionKind::Info && U.Offset < Offset;
    });
    if (Found == Headers.end() || Found->Offset != Offset)
      return;
    Listed[File.indexOf(*Found)] = true;
    Add(File.indexOf(*Found), Ranges);
  }));

  std::vector<size_t> Unlisted;
  for (auto [Index, Header] : enumerate(Headers))
    if (!Listed[Index] && !Header.isTypeUnit())
      Unlisted.push_back(Index);
  std::vector<SmallVector<AddressRange, 1>> Own(Unlisted.size());
  parallelFor(Unlisted.size(), Unlisted.size() < 256 ? 1 : threadLimit(),
              [&](size_t I, unsigned) {
                const DwarfUnit *U = unit(Unlisted[I]);
                if (!U || U->root().ranges(Own[I]))
                  return;
                Own[I].clear();
                warn(U->reader().error(U->root().offset(),
                                       "the unit's ranges are damaged"));
              });
  for (auto [Index, Ranges] : zip(Unlisted, Own))
    Add(Index, Ranges);
  return AddressMap::longestRuns(std::move(Spans));
}

std::optional<size_t> DebugInfo::unitAt(uint64_t Address) const {
  return ensure(Units, [&] { return mapUnits(); }).find(Address);
}

void DebugInfo::warn(Error Problem) const {
  if (!Problem)
    return;
  std::lock_guard Held(WarningsMutex);
  Warnings.insert(toString(std::move(Problem)));
}

std::set<std::string> DebugInfo::takeWarnings() const {
  std::lock_guard Held(WarningsMutex);
  return std::exchange(Warnings, {});
}

} // namespace fastindex
