#include "lldb/lines/SplitDwarf.h"
#include "fastindex/dwarf/SplitFiles.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex::plugin {

static constexpr SectionKind Needed[] = {
    SectionKind::Info,    SectionKind::Types,   SectionKind::Abbrev,
    SectionKind::CuIndex, SectionKind::TuIndex, SectionKind::RngLists};

void SplitDwarf::borrowNew(ArrayRef<lines::Skeleton> Wanted) {
  StringSet<> Names;
  for (const lines::Skeleton &Each : Wanted)
    if (!Package && !ById.contains(Each.Ref.DwoId)) {
      Shared.Lldb.Splits.link(File, Each.UnitNumber);
      Names.insert(sys::path::filename(Each.Ref.Name));
    }
  if (Names.empty())
    return;
  std::vector<FileHandle> Opened =
      expectedToOptional(Shared.Lldb.Splits.splitFiles(File))
          .value_or(std::vector<FileHandle>());
  for (FileHandle Each : Opened) {
    if (Files.contains(Each) ||
        (Opened.size() > 1 && !Names.contains(sys::path::filename(
                                  Shared.Lldb.Objects.objectPath(Each)))))
      continue;
    auto &[Object, Units] = Files[Each];
    Object = std::make_unique<BorrowedObject>(Shared, Each, /*IsSplit=*/true);
    if (Object->wasCut())
      continue;
    Object->borrowSections(Needed);
    if (std::optional<Sections> Data =
            expectedToOptional(Object->sections(Needed)))
      Units = expectedToOptional(UnitTable::create(std::move(*Data)))
                  .value_or(nullptr);
    if (!Units)
      continue;
    if (Units->isPackage())
      Package = Units.get();
    else if (std::optional<uint64_t> Id =
                 expectedToOptional(readDwoId(*Units)).value_or(std::nullopt))
      ById.try_emplace(*Id, Units.get());
  }
}

std::vector<const UnitTable *>
SplitDwarf::open(ArrayRef<lines::Skeleton> Wanted) {
  std::vector<const UnitTable *> Found(Wanted.size());
  if (!Shared.uses(Feature::Split) ||
      any_of(make_second_range(Files),
             [](const Borrowed &Each) { return Each.Object->wasCut(); }))
    return Found;
  borrowNew(Wanted);
  for (auto [Units, Each] : zip(Found, Wanted)) {
    auto Loose = ById.find(Each.Ref.DwoId);
    Units = Loose == ById.end() ? Package : Loose->second;
  }
  return Found;
}

} // namespace fastindex::plugin
