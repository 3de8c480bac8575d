#include "fastindex/dwarf/SharedDwarf.h"
#include "dwarf/Joiner.h"
#include "support/Hash.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {
namespace {

/// Raise it with any change that can move a DIE or change its index entries.
constexpr uint8_t Revision = 2;

constexpr SectionKind Inputs[] = {SectionKind::Info,   SectionKind::Str,
                                  SectionKind::Line,   SectionKind::Types,
                                  SectionKind::Abbrev, SectionKind::LineStr,
                                  SectionKind::Macro};

Error checkSizes(const Sections &Data) {
  for (SectionKind Kind : Inputs)
    if (Data[Kind].size() > UINT32_MAX)
      return Data.error(Kind, 0, "it is larger than 4 GiB");
  return Error::success();
}

/// Modules load side by side, and the first to ask reads the file.
std::shared_ptr<Lazy<SharedDwarf>> slotOf(const sys::fs::file_status &File) {
  using Identity = std::tuple<sys::fs::UniqueID, uint64_t, sys::TimePoint<>>;
  static std::mutex Mutex;
  // Never destroyed: a module may load while the process exits.
  static auto &Slots =
      *new std::map<Identity, std::weak_ptr<Lazy<SharedDwarf>>>;
  std::lock_guard Lock(Mutex);
  std::erase_if(Slots, [](const auto &Each) { return Each.second.expired(); });
  auto &Known = Slots[{File.getUniqueID(), File.getSize(),
                       File.getLastModificationTime()}];
  std::shared_ptr<Lazy<SharedDwarf>> Slot = Known.lock();
  if (!Slot)
    Known = Slot = std::make_shared<Lazy<SharedDwarf>>();
  return Slot;
}

} // namespace

FormsInUse FormsInUse::of(const Sections &File) {
  FormsInUse Found;
  for (Cursor In(File[SectionKind::Abbrev], 0, File.LittleEndian);
       !In.atEnd();) {
    if (In.uleb() == 0)
      continue;
    In.uleb(); // The tag, and whether it has children.
    In.u8();
    while (In.uleb()) {
      auto Encoded = Form(In.uleb());
      if (Encoded == DW_FORM_implicit_const)
        In.sleb();
      Found.Shared |=
          is_contained({DW_FORM_GNU_ref_alt, DW_FORM_GNU_strp_alt,
                        DW_FORM_ref_sup4, DW_FORM_ref_sup8, DW_FORM_strp_sup},
                       Encoded);
      if (Encoded == DW_FORM_LLVM_addrx_offset ||
          (Encoded && shapeOf(Encoded, {}).Layout == FormLayout::Unknown))
        Found.Unknown = Encoded;
    }
    In.uleb();
  }
  return Found;
}

std::vector<uint32_t> JoinedDwarf::allImportsOf(uint32_t Number) const {
  if (Number >= Layout.size())
    return {};
  std::vector<uint32_t> All = {Number};
  std::vector<bool> IsListed(Layout.size());
  IsListed[Number] = true;
  for (size_t Done = 0; Done < All.size(); ++Done)
    for (uint32_t Each : Layout[All[Done]].Imports)
      if (!IsListed[Each]) {
        IsListed[Each] = true;
        All.push_back(Each);
      }
  All.erase(All.begin());
  return All;
}

uint32_t JoinedDwarf::unitOf(uint64_t Die) const {
  return std::ranges::upper_bound(Layout, Die, {}, &Unit::Offset) -
         Layout.begin() - 1;
}

Expected<SharedDwarf> SharedDwarf::create(Sections Data) {
  if (Error E = checkSizes(Data))
    return E;
  SharedDwarf New;
  std::vector<std::array<uint8_t, 16>> Digests = {{Revision}};
  for (SectionKind Kind : Inputs)
    Digests.push_back(hash128Of(Data[Kind]));
  New.Key = hash128Of(Digests);
  if (Error E = UnitTable::create(std::move(Data)).moveInto(New.Units))
    return E;
  New.Links = std::make_shared<LinkScanner>(*New.Units, *New.Units);
  return New;
}

Expected<JoinedDwarf> SharedDwarf::join(Sections Program) const {
  const Sections &Own = Units->sections();
  if (Own.LittleEndian != Program.LittleEndian)
    return createStringError(Own.Path + ": it has another byte order than " +
                             Program.Path);
  if (Error E = checkSizes(Program))
    return E;
  std::unique_ptr<UnitTable> Main;
  if (Error E = UnitTable::create(std::move(Program)).moveInto(Main))
    return E;
  Expected<JoinedDwarf> Joined = joinUnits(LinkScanner(*Main, *Units), *Links);
  if (Joined) {
    Joined->SharedPath = Own.Path;
    Joined->Key = Key;
  }
  return Joined;
}

Expected<std::optional<JoinedDwarf>>
joinSharedDwarf(const Binary &Debug, const DebugSearch &Search) {
  if (!namesAltFile(Debug))
    return std::nullopt;
  Expected<Sections> Abbrevs = Debug.load(SectionKind::Abbrev);
  if (!Abbrevs)
    return Abbrevs.takeError();
  if (!FormsInUse::of(*Abbrevs).Shared)
    return std::nullopt;
  Expected<Binary> File = Search.findSharedFile(Debug);
  if (!File)
    return File.takeError();
  sys::fs::file_status Status;
  if (std::error_code Problem = sys::fs::status(File->path(), Status))
    return createFileError(File->path(), Problem);

  auto Refuse = [&](Error Problem) {
    return createStringError(
        Debug.path() + ": cannot join it with the shared debug file " +
        File->path() + ": " + toString(std::move(Problem)));
  };
  std::shared_ptr<Lazy<SharedDwarf>> Slot = slotOf(Status);
  Expected<const SharedDwarf &> Shared =
      Slot->get([&]() -> Expected<SharedDwarf> {
        Expected<Sections> Data = File->load(Inputs);
        return Data ? SharedDwarf::create(std::move(*Data)) : Data.takeError();
      });
  if (!Shared)
    return Refuse(Shared.takeError());
  Expected<Sections> Own = Debug.load(Inputs);
  Expected<JoinedDwarf> Joined =
      Own ? Shared->join(std::move(*Own)) : Own.takeError();
  if (!Joined)
    return Refuse(Joined.takeError());
  Joined->Data.Owners.push_back(Slot);
  return std::move(*Joined);
}

} // namespace fastindex
