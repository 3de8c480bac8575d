#include "fastindex/dwarf/Binary.h"
#include "fastindex/dwarf/Cursor.h"
#include "fastindex/dwarf/Inflate.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/MachOUniversal.h"
#include "llvm/Object/RelocationResolver.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::object;

namespace fastindex {
namespace {

using SectionTable = std::array<SmallVector<SectionRef, 1>, NumSectionKinds>;

bool hasOldCompression(SectionRef Section) {
  return expectedToOptional(Section.getName())
      .value_or("")
      .starts_with(".zdebug_");
}

SectionTable findSections(const ObjectFile &Object, bool Split,
                          bool All = false) {
  static const auto KindByName = [] {
    // Never destroyed: a worker may still look here while the process exits.
    auto *Kinds = new std::array<StringMap<size_t>, 2>;
    for (bool IsSplit : {false, true})
      for (size_t Kind = 0; Kind < NumSectionKinds; ++Kind)
        (*Kinds)[IsSplit][sectionName(SectionKind(Kind), IsSplit).substr(1)] =
            Kind;
    return Kinds;
  }();
  const StringMap<size_t> &Kinds = (*KindByName)[Split];
  SectionTable Table;
  for (SectionRef Section : Object.sections()) {
    std::optional<StringRef> Name = expectedToOptional(Section.getName());
    if (!Name || Section.isVirtual())
      continue;
    // Mach-O spells them `__debug_*`, cut to 16 characters.
    auto Kind =
        Kinds.find(Object.mapDebugSectionName(Name->ltrim(All ? "._z" : "._")));
    if (Kind == Kinds.end())
      continue;
    auto &Namesakes = Table[Kind->second];
    if (All && !is_contained({SectionKind::Info, SectionKind::Types},
                             SectionKind(Kind->second)))
      Namesakes.clear();
    if (All || Namesakes.empty())
      Namesakes.push_back(Section);
  }
  return Table;
}

Expected<CompressedSection> compressedContent(SectionRef Section, Bytes Raw) {
  const ObjectFile &Object = *Section.getObject();
  return CompressedSection::parse(Raw, Object.getBytesInAddress() == 8,
                                  Object.isLittleEndian());
}

/// LLVM's relocation iterators end the process on what this refuses.
template <class ELFT> Error checkRelocations(SectionRef Relocations) {
  const auto *Object = dyn_cast<ELFObjectFile<ELFT>>(Relocations.getObject());
  if (!Object)
    return Error::success();
  const ELFFile<ELFT> &File = Object->getELFFile();
  const auto &Header = *Object->getSection(Relocations.getRawDataRefImpl());
  if (Error E = File.getSection(Header.sh_link).takeError())
    return E;
  return Header.sh_type == ELF::SHT_REL    ? File.rels(Header).takeError()
         : Header.sh_type == ELF::SHT_RELA ? File.relas(Header).takeError()
                                           : File.crels(Header).takeError();
}

Error applyRelocations(SectionRef Relocations, MutableArrayRef<uint8_t> Data) {
  for (auto Check : {checkRelocations<ELF32LE>, checkRelocations<ELF32BE>,
                     checkRelocations<ELF64LE>, checkRelocations<ELF64BE>})
    if (Error E = Check(Relocations))
      return E;
  const ObjectFile &Object = *Relocations.getObject();
  auto [Supports, Resolver] = getRelocationResolver(Object);
  endianness Order =
      Object.isLittleEndian() ? endianness::little : endianness::big;
  for (RelocationRef Relocation : Relocations.relocations()) {
    if (!Supports || !Supports(Relocation.getType()))
      continue;
    uint64_t Symbol = 0;
    if (symbol_iterator Target = Relocation.getSymbol();
        Target != Object.symbol_end())
      if (Error E = Target->getAddress().moveInto(Symbol))
        return E;
    // LLVM does not tell a relocation's width, but its name does.
    SmallString<32> Name;
    Relocation.getTypeName(Name);
    StringRef Type = Name;
    Type.consume_front("R_X86_64");
    Type.consume_front("R_AARCH64");
    Type.consume_front("R_PPC64");
    unsigned Width = Type.contains("64")                          ? 8
                     : Type.contains("32")                        ? 4
                     : Type.ends_with("16")                       ? 2
                     : Type.ends_with("8") || Type.ends_with("6") ? 1
                                                                  : 0;
    uint64_t Offset = Relocation.getOffset();
    if (Width == 0 || Type.contains("LEB"))
      continue;
    if (Offset > Data.size() || Width > Data.size() - Offset)
      return createStringError("a relocation lies outside the section");
    // The field is the low bytes of a 64-bit number in the file's byte order.
    uint8_t Wide[8] = {};
    uint8_t *Field = Order == endianness::little ? Wide : Wide + 8 - Width;
    std::memcpy(Field, &Data[Offset], Width);
    support::endian::write64(
        Wide,
        resolveRelocation(Resolver, Relocation, Symbol,
                          support::endian::read64(Wide, Order)),
        Order);
    std::memcpy(&Data[Offset], Field, Width);
  }
  return Error::success();
}

/// Replaces \p Content with a relocated copy, if \p Section has relocations.
Error relocate(SectionRef Section, OwnedBytes &Content) {
  for (SectionRef Relocations : Section.getObject()->sections()) {
    Expected<section_iterator> Target = Relocations.getRelocatedSection();
    if (!Target)
      return Target.takeError();
    if (!(**Target == Section))
      continue;
    auto Copy = std::make_shared<std::vector<uint8_t>>(Content.Data.vec());
    if (Error E = applyRelocations(Relocations, *Copy))
      return E;
    Content = {*Copy, Copy};
  }
  return Error::success();
}

Error readSection(SectionRef Section, OwnedBytes &Content) {
  StringRef Raw;
  if (Error E = Section.getContents().moveInto(Raw))
    return E;
  Content.Data = arrayRefFromStringRef(Raw);
  if (Section.isCompressed() || hasOldCompression(Section)) {
    Expected<CompressedSection> Packed =
        hasOldCompression(Section) ? CompressedSection::parseOld(Content.Data)
                                   : compressedContent(Section, Content.Data);
    if (!Packed)
      return Packed.takeError();
    if (Error E = Packed->inflate().moveInto(Content))
      return E;
  }
  return Error::success();
}

bool beginsWithTypeUnit(Bytes Section, bool LittleEndian) {
  Cursor In(Section, 0, LittleEndian);
  uint8_t OffsetSize;
  In.initialLength(OffsetSize);
  return In.u16() == 5 &&
         is_contained({dwarf::DW_UT_type, dwarf::DW_UT_split_type}, In.u8());
}

/// Each type unit of an object has a section of its own. Offsets elsewhere mean
/// the section of the compile units, so that comes first.
Error readNamesakes(ArrayRef<SectionRef> Namesakes, bool Relocate,
                    OwnedBytes &Content) {
  SmallVector<OwnedBytes, 1> Pieces(Namesakes.size());
  for (auto [Section, Piece] : zip(Namesakes, Pieces)) {
    if (Error E = readSection(Section, Piece))
      return E;
    if (Error E = Relocate ? relocate(Section, Piece) : Error::success())
      return E;
  }
  if (Pieces.size() == 1)
    Content = Pieces.front();
  if (Pieces.size() <= 1)
    return Error::success();
  auto Whole = std::make_shared<std::vector<uint8_t>>();
  bool LittleEndian = Namesakes.front().getObject()->isLittleEndian();
  for (bool Types : {false, true})
    for (const OwnedBytes &Piece : Pieces)
      if (beginsWithTypeUnit(Piece.Data, LittleEndian) == Types)
        append_range(*Whole, Piece.Data);
  Content = {*Whole, Whole};
  return Error::success();
}

template <class ELFT> void moveSectionsApart(const ObjectFile &Object) {
  const auto *Elf = dyn_cast<ELFObjectFile<ELFT>>(&Object);
  if (!Elf)
    return;
  uint64_t Next = 0;
  for (SectionRef Section : Object.sections()) {
    auto &Header = const_cast<typename ELFT::Shdr &>(
        *Elf->getSection(Section.getRawDataRefImpl()));
    if (!(Header.sh_flags & ELF::SHF_ALLOC))
      continue;
    constexpr uint64_t Gap = 16;
    Header.sh_addr = Next += Gap;
    Next += alignTo(Header.sh_size, Gap);
  }
}

} // namespace

std::string causeOf(Error Problem, StringRef Path) {
  std::string Message = toString(std::move(Problem));
  StringRef Cause = Message;
  Cause.consume_front((Path + ": ").str());
  return Cause.str();
}

Expected<Binary> Binary::withSectionsApart() const {
  Expected<Binary> Copy =
      parse(MemoryBuffer::getMemBufferCopy(Buffer->getBuffer(), path()));
  if (Copy)
    for (auto Move : {moveSectionsApart<ELF32LE>, moveSectionsApart<ELF32BE>,
                      moveSectionsApart<ELF64LE>, moveSectionsApart<ELF64BE>})
      Move(Copy->object());
  return Copy;
}

Expected<Binary> Binary::openSlice(StringRef Path, StringRef Arch) {
  file_magic Kind;
  Expected<Binary> Whole = open(Path);
  if (Whole || !sys::fs::is_regular_file(Path) || identify_magic(Path, Kind) ||
      Kind != file_magic::macho_universal_binary)
    return Whole;
  consumeError(Whole.takeError());
  auto Data = MemoryBuffer::getFile(Path);
  if (!Data)
    return errorCodeToError(Data.getError());
  auto Universal = MachOUniversalBinary::create(**Data);
  auto Slice = Universal ? (*Universal)->getMachOObjectForArch(Arch)
                         : Universal.takeError();
  if (!Slice)
    return Slice.takeError();
  return parse(MemoryBuffer::getMemBufferCopy((*Slice)->getData(), Path));
}

Expected<Binary> Binary::open(StringRef Path, Access How) {
  // Opening a pipe would block.
  sys::fs::file_status Status;
  if (std::error_code Problem = sys::fs::status(Path, Status))
    return createStringError(Problem, Path + ": " + Problem.message());
  if (!sys::fs::is_regular_file(Status))
    return createStringError(Path + ": not a regular file");
  // LLVM reads a file that is volatile and needs a terminator.
  bool Copy = How == Access::Copy;
  auto Data = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/Copy,
                                    /*IsVolatile=*/Copy);
  if (!Data)
    return createStringError(Data.getError(),
                             Path + ": " + Data.getError().message());
  return parse(std::move(*Data));
}

Expected<Binary> Binary::parse(std::unique_ptr<MemoryBuffer> Data) {
  auto Object = ObjectFile::createObjectFile(*Data);
  if (!Object)
    return createStringError(Data->getBufferIdentifier() + ": " +
                             toString(Object.takeError()));
  Binary Result;
  Result.Buffer = std::move(Data);
  Result.Object = std::move(*Object);
  return Result;
}

StringRef Binary::path() const { return Buffer->getBufferIdentifier(); }

Bytes Binary::content() const {
  return arrayRefFromStringRef(Buffer->getBuffer());
}

bool Binary::has(SectionKind Kind, bool Split) const {
  return !findSections(*Object, Split)[size_t(Kind)].empty();
}

Bytes Binary::section(StringRef Name) const {
  for (SectionRef Section : Object->sections())
    if (expectedToOptional(Section.getName()) == Name && !Section.isVirtual())
      return arrayRefFromStringRef(
          expectedToOptional(Section.getContents()).value_or(""));
  return {};
}

Expected<OwnedBytes> Binary::inflated(StringRef Name) const {
  OwnedBytes Content{{}, Buffer};
  for (SectionRef Section : Object->sections()) {
    if (expectedToOptional(Section.getName()) != Name || Section.isVirtual())
      continue;
    if (Error E = readSection(Section, Content))
      return createStringError(path() + ": " + Name + ": " +
                               toString(std::move(E)));
    break;
  }
  return Content;
}

Expected<Sections> Binary::load(ArrayRef<SectionKind> Kinds, bool Split) const {
  return load(Kinds, Split, /*All=*/false);
}

Expected<Sections> Binary::loadAll(ArrayRef<SectionKind> Kinds,
                                   bool Split) const {
  return load(Kinds, Split, /*All=*/true);
}

Expected<Sections> Binary::load(ArrayRef<SectionKind> Kinds, bool Split,
                                bool All) const {
  Sections Result;
  Result.Path = path();
  Result.LittleEndian = Object->isLittleEndian();
  Result.IsSplit = Split;
  Result.Owners.push_back(Buffer);
  if (Buffer->getBufferKind() == MemoryBuffer::MemoryBuffer_MMap)
    Result.CleanMapping = content();

  SectionTable Table = findSections(*Object, Split, All);
  bool Relocate = !Split && Object->isELF() && Object->isRelocatableObject();
  bool WorthThreads = any_of(Table, [](ArrayRef<SectionRef> S) {
    return !S.empty() && S[0].isCompressed() && S[0].getSize() > (256 << 10);
  });
  std::vector<OwnedBytes> Contents(Kinds.size());
  if (Error E = parallelTry(Kinds.size(), WorthThreads ? threadLimit() : 1,
                            [&](size_t I, unsigned) -> Error {
                              Error E = readNamesakes(Table[size_t(Kinds[I])],
                                                      Relocate, Contents[I]);
                              return E ? Result.error(Kinds[I], 0,
                                                      toString(std::move(E)))
                                       : Error::success();
                            }))
    return E;
  for (auto [Kind, Content] : zip(Kinds, Contents)) {
    Result[Kind] = Content.Data;
    if (Content.Owner)
      Result.Owners.push_back(Content.Owner);
  }
  return Result;
}

} // namespace fastindex
