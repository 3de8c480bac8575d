#include "lldb/object/BorrowedObject.h"
#include "fastindex/cache/HeldFile.h"
#include "fastindex/dwarf/Cursor.h"
#include "fastindex/support/CutGuard.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace fastindex::plugin {

/// Below this, giving pages back is not worth a look at the memory map.
static constexpr uint64_t ReleaseFromSize = 16 << 20;

BorrowedObject::BorrowedObject(const Context &Shared, FileHandle File,
                               bool IsSplit)
    : Objects(Shared.Lldb.Objects), Info(Objects.describe(File, IsSplit)),
      IsSplit(IsSplit) {
  if (!Info[SectionKind::Info])
    return;
  StringRef Image = toStringRef(Info.Content.Data);
  IsElf = Image.starts_with("\177ELF");
  IsRelocatable = identify_magic(Image) == file_magic::elf_relocatable;
  OnDisk = expectedToOptional(FileIdentity::of(Info.Path));
  // LLDB relocates a compressed section in its own way, so those stay with it.
  bool MayParse = IsSplit || !isRelocatable();
  for (auto [Kind, Section, Own] : enumerate(Info.Sections, Parts)) {
    if (!Section.IsCompressed || !Section.IsOwn || !MayParse)
      continue;
    Bytes Raw = Cursor(Info.Content.Data, Section.FileOffset, true)
                    .bytes(Section.FileSize);
    Expected<CompressedSection> Packed =
        CompressedSection::parse(Raw, Info.AddressSize == 8, Info.LittleEndian);
    if (Packed)
      Own.Packed.emplace(
          *Packed,
          InflatedSection::Origin{[this] { return identity(); },
                                  Info.Offset + Section.FileOffset,
                                  Info.Offset << 8 | Kind},
          Shared.settings());
    else
      Own.Refusal = toString(Packed.takeError());
  }
  for (SectionKind Kind : DieSections) {
    const std::optional<InflatedSection> &Packed = Parts[size_t(Kind)].Packed;
    DwarfSize += Packed ? Packed->size() : Info[Kind].FileSize;
  }
  if (!Shared.uses(Feature::Inflate))
    for (Part &Own : Parts)
      Own.Packed.reset();
}

bool BorrowedObject::hasCompressedSections() const {
  return any_of(Parts, [](const Part &Own) { return Own.Packed.has_value(); });
}

Error BorrowedObject::joinSharedFile(FileHandle Handle,
                                     const DebugSearch &Search) {
  Expected<Binary> File = Binary::parse(
      MemoryBuffer::getMemBuffer(toStringRef(Info.Content.Data), Info.Path,
                                 /*RequiresNullTerminator=*/false));
  if (!File)
    return File.takeError();
  std::optional<JoinedDwarf> Made;
  if (Error E = joinSharedDwarf(*File, Search).moveInto(Made); E || !Made)
    return E;
  // dwz removes it if all strings are shared.
  if (!Info[SectionKind::Str])
    Info.Sections[size_t(SectionKind::Str)] =
        Objects.turnLinkIntoStrings(Handle);
  for (SectionKind Kind : JoinedSections)
    if (!Info[Kind].IsOwn && !Made->Data[Kind].empty())
      return createStringError(Info.Path + ": it has no " +
                               sectionName(Kind, /*IsSplit=*/false) +
                               " to join that of " + Made->SharedPath + " to");
  auto Owner = std::make_shared<Sections>(Made->Data);
  for (SectionKind Kind : JoinedSections) {
    Part &Own = Parts[size_t(Kind)];
    Own.Packed.reset();
    Own.Borrowed = {Made->Data[Kind], Owner};
    Own.WasAsked = Own.IsJoined = true;
  }
  DwarfSize = 0;
  for (SectionKind Kind : DieSections)
    DwarfSize += Made->Data[Kind].size();
  Joined = std::move(Made);
  return Error::success();
}

void BorrowedObject::borrowSections(ArrayRef<SectionKind> Kinds) {
  for (SectionKind Kind : Kinds) {
    const SectionInfo &Section = Info[Kind];
    Part &Own = Parts[size_t(Kind)];
    if (!std::exchange(Own.WasAsked, true) && Section && !Own.Packed &&
        Own.Refusal.empty())
      Own.Borrowed = Objects.readSection(Section.Handle);
  }
}

Expected<const OwnedBytes &> BorrowedObject::contentOf(size_t Kind) {
  Part &Own = Parts[Kind];
  if (!Own.Refusal.empty())
    return createStringError(Own.Refusal);
  if (!Own.Packed)
    return Own.Borrowed;
  if (Own.Packed->wantsHelp()) {
    WorkClock::Timer Timer(Clock, WorkClock::Work::Inflating);
    Own.Packed->help();
  }
  return Own.Inflated.get([&] {
    WorkClock::Timer Timer(Clock, WorkClock::Work::Inflating);
    return Own.Packed->obtain();
  });
}

Expected<Sections> BorrowedObject::sections(ArrayRef<SectionKind> Kinds) {
  Sections Result;
  Result.Path = Info.Path;
  Result.LittleEndian = Info.LittleEndian;
  Result.IsSplit = IsSplit;
  Result.Owners.resize(Kinds.size());
  if (Error E = parallelTry(
          Kinds.size(), hasCompressedSections() ? threadLimit() : 1,
          [&](size_t I, unsigned) -> Error {
            SectionKind Kind = Kinds[I];
            Expected<const OwnedBytes &> Content = contentOf(size_t(Kind));
            if (!Content)
              return Result.error(Kind, 0, toString(Content.takeError()));
            Result[Kind] = Content->Data;
            Result.Owners[I] = Content->Owner;
            return Error::success();
          }))
    return E;
  // LLDB writes relocations into its private mapping, which must then stay.
  Bytes File = Info.Content.Data;
  bool IsClean = IsElf && (IsSplit || !IsRelocatable);
  if (DwarfSize >= ReleaseFromSize && IsClean && inodeMappedAt(File.data()))
    Result.CleanMapping = File;
  return Result;
}

/// By a first breakpoint. The first of them takes longest.
static constexpr SectionKind Needed[] = {
    SectionKind::Info, SectionKind::Str, SectionKind::Line,
    SectionKind::RngLists, SectionKind::Ranges};

void BorrowedObject::prefetch() {
  IsPrefetching = true;
  parallelFor(std::size(Needed), [&](size_t I) {
    consumeError(contentOf(size_t(Needed[I])).takeError());
  });
}

InflatedStatus BorrowedObject::inflated() const {
  InflatedStatus Sum;
  for (const Part &Own : Parts)
    if (auto Outcome = Own.Packed ? Own.Packed->outcome() : std::nullopt) {
      (Outcome->WasLoaded ? Sum.LoadedBytes : Sum.InflatedBytes) +=
          Own.Packed->size();
      if (Sum.Problem.empty())
        Sum.Problem = Outcome->problem();
    }
  return Sum;
}

std::optional<OwnedBytes> BorrowedObject::contentFor(SectionHandle Which) {
  for (size_t Kind = 0; Kind < NumSectionKinds; ++Kind) {
    if (Info.Sections[Kind].Handle != Which)
      continue;
    if (Parts[Kind].IsJoined)
      return Parts[Kind].Borrowed;
    if (!Parts[Kind].Packed)
      break;
    WorkClock::HoldUp Waiting(Clock);
    // Rather than wait for a worker, take on the sections that come next.
    if (IsPrefetching && Kind == size_t(Needed[0]))
      for (SectionKind Next : drop_begin(Needed))
        consumeError(contentOf(size_t(Next)).takeError());
    Expected<const OwnedBytes &> Content = contentOf(Kind);
    if (Content)
      return *Content;
    consumeError(Content.takeError());
  }
  return std::nullopt;
}

bool BorrowedObject::wasCut() const {
  std::optional<FileIdentity> Now =
      expectedToOptional(FileIdentity::of(Info.Path));
  return OnDisk && Now && Now->Device == OnDisk->Device &&
         Now->Inode == OnDisk->Inode && Now->Size < OnDisk->Size;
}

Error BorrowedObject::guarded(function_ref<void()> Work) const {
  CutGuard Guard(Info.Content.Data);
  Work();
  return Guard.tripped() ? createStringError("the file was cut")
                         : Error::success();
}

Expected<FileIdentity> BorrowedObject::identity() const {
  Bytes Held = Info.Content.Data;
  bool FromOneFile = all_of(DieSections, [&](SectionKind Kind) {
    const SectionInfo &Section = Info[Kind];
    return Section.IsOwn || !Section;
  });
  if (!OnDisk || !FromOneFile || Held.empty())
    return createStringError("the DWARF is not in one file on disk");
  if (!isHeldAt(*OnDisk, Info.Offset, Held))
    return createStringError(Info.Path + ": not the file that LLDB opened");
  return *OnDisk;
}

} // namespace fastindex::plugin
