#include "dwarf/FileList.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

using Files = ArrayRef<LineHeader::File>;

static void writeDescribedList(Files List, bool OfFiles, raw_ostream &Out) {
  Out << char(1 + OfFiles) << char(DW_LNCT_path) << char(DW_FORM_string);
  if (OfFiles)
    Out << char(DW_LNCT_directory_index) << char(DW_FORM_udata);
  encodeULEB128(List.size(), Out);
  for (const LineHeader::File &Each : List) {
    Out << Each.Name << '\0';
    if (OfFiles)
      encodeULEB128(Each.Folder, Out);
  }
}

static void writeTerminatedList(Files List, bool OfFiles, raw_ostream &Out) {
  for (const LineHeader::File &Each : List.drop_front()) {
    Out << Each.Name << '\0';
    if (!OfFiles)
      continue;
    encodeULEB128(Each.Folder, Out);
    Out.write_zeros(2); // The time and the size.
  }
  Out << '\0';
}

Expected<LineHeader> readFileList(const UnitTable &File, uint64_t Offset) {
  const Sections &Data = File.sections();
  constexpr size_t MaxPath = 4096;
  bool HasNames = true;
  Expected<LineHeader> Header =
      LineHeader::parse(Data, Offset, [&](const FormValue &Value) {
        const char *Name =
            Value.Form == DW_FORM_string
                ? reinterpret_cast<const char *>(Value.Block.data())
            : Value.Form == DW_FORM_line_strp
                ? File.string(SectionKind::LineStr, Value.Number)
            : Value.Form == DW_FORM_strp
                ? File.string(SectionKind::Str, Value.Number)
                : nullptr;
        HasNames &= Name && strnlen(Name, MaxPath) < MaxPath;
        return Name;
      });
  if (!Header)
    return Header.takeError();
  if (!Header->HasAllFiles || !HasNames)
    return Data.error(SectionKind::Line, Offset,
                      "the list of files is damaged");
  return Header;
}

std::string writeFileList(const LineHeader &Header) {
  uint16_t Version = Header.Params.Version;
  std::string Body, Whole;
  raw_string_ostream Lists(Body), Out(Whole);
  // Ones for the sizes of an instruction, and for what only a program needs.
  Lists << std::string(Version >= 4 ? 6 : 5, 1);
  auto WriteList = Version == 5 ? writeDescribedList : writeTerminatedList;
  WriteList(Header.Folders, /*OfFiles=*/false, Lists);
  WriteList(Header.Files, /*OfFiles=*/true, Lists);

  support::endian::Writer Numbers(Out, Header.LittleEndian ? endianness::little
                                                           : endianness::big);
  Numbers.write<uint32_t>(Body.size() + (Version == 5 ? 8 : 6));
  Numbers.write(Version);
  if (Version == 5)
    Out << char(Header.Params.AddressSize) << '\0';
  Numbers.write<uint32_t>(Body.size());
  Out << Body;
  return Whole;
}

} // namespace fastindex
