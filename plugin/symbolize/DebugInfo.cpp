#include "fastindex/symbolize/DebugInfo.h"
#include "fastindex/dwarf/Aranges.h"
#include "fastindex/support/WorkerPool.h"
#include "symbolize/AddressMap.h"
#include "symbolize/SymbolizedFile.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace fastindex {

using Role = SymbolizedFile::Role;
using FileOrError = Expected<std::unique_ptr<SymbolizedFile>>;

static uint64_t findLowestCode(const object::ObjectFile &File) {
  std::optional<uint64_t> Lowest;
  for (object::SectionRef Each : File.sections())
    if (Each.isText() && Each.getSize())
      Lowest = std::min(Lowest.value_or(UINT64_MAX), Each.getAddress());
  return File.isRelocatableObject() ? 0 : Lowest.value_or(0);
}

DebugInfo::DebugInfo(Binary Program, DebugSearch Search)
    : Program(std::move(Program)), Search(std::move(Search)),
      LowestCode(findLowestCode(this->Program.object())),
      Dwos(std::make_unique<SplitFileSet>()) {
  this->Search.ProgramPath = this->Program.path();
}

DebugInfo::~DebugInfo() = default;

const SymbolizedFile *DebugInfo::mainFile() const {
  return ensureOrWarn(Main, *this, [&] {
    return SymbolizedFile::load(*this, debugFile(), Role::Main);
  });
}

const SymbolizedFile *DebugInfo::sharedFile() const {
  return ensureOrWarn(Shared, *this, [&]() -> FileOrError {
    Expected<Binary> File = Search.findSharedFile(debugFile());
    if (!File)
      return File.takeError();
    return SymbolizedFile::load(*this, *File, Role::Shared);
  });
}

const SymbolizedFile *DebugInfo::splitFile(const SplitRef &Ref) const {
  // Programs are often shipped without their split files, so that is no fault.
  auto Load = [&](StringRef Path) -> FileOrError {
    bool Exists = sys::fs::exists(Path);
    if (Search.Log)
      Search.Log(Path, Exists ? "used" : "No such file or directory");
    if (!Exists)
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
      if (!isDropped(Range.Low))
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

std::vector<std::vector<AddressRange>> DebugInfo::rangesByUnit() const {
  std::vector<std::vector<AddressRange>> Ranges(numUnits());
  for (const Span &Each : ensure(Units, [&] { return mapUnits(); }).spans())
    Ranges[Each.Owner].push_back(Each.Range);
  return Ranges;
}

std::vector<std::string> DebugInfo::splitPaths() const { return Dwos->keys(); }

void DebugInfo::warn(Error Problem) const {
  if (!Problem)
    return;
  std::lock_guard Held(WarningsMutex);
  const std::string &Message =
      *Warnings.insert(toString(std::move(Problem))).first;
  if (FirstWarning.empty())
    FirstWarning = Message;
}

std::string DebugInfo::firstWarning() const {
  std::lock_guard Held(WarningsMutex);
  return FirstWarning;
}

std::set<std::string> DebugInfo::takeWarnings() const {
  std::lock_guard Held(WarningsMutex);
  return std::exchange(Warnings, {});
}

} // namespace fastindex
