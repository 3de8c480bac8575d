#include "fastindex/dwarf/LineTable.h"
#include "fastindex/dwarf/UnitTable.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

using FileList = std::vector<LineHeader::File>;

/// A list of DWARF 5, which first describes its columns.
static FileList readDescribedList(Cursor &In, Encoding Params,
                                  LineHeader::StringReader String,
                                  bool &HasFlaw) {
  SmallVector<std::pair<uint64_t, Form>> Columns(In.u8());
  for (auto &[Content, Encoded] : Columns) {
    Content = In.uleb();
    Encoded = Form(In.uleb());
    HasFlaw |= Content == DW_LNCT_MD5 && Encoded != DW_FORM_data16;
  }
  if (!is_contained(make_first_range(Columns), DW_LNCT_path))
    In.fail();
  FileList List;
  for (uint64_t Left = In.uleb(); Left && !In.failed(); --Left) {
    uint64_t Start = In.offset();
    LineHeader::File &Entry = List.emplace_back();
    for (auto [Content, Encoded] : Columns) {
      FormValue Value = readForm(In, Encoded, Params);
      if (Content == DW_LNCT_path)
        Entry.Name = String(Value);
      else if (Content == DW_LNCT_directory_index)
        Entry.Folder = Value.Number;
      else if (Content == DW_LNCT_LLVM_source)
        Entry.Source = String(Value);
    }
    // Entries without bytes could go on for ever.
    if (In.offset() == Start)
      In.fail();
    if (In.failed())
      List.pop_back();
  }
  return List;
}

static FileList readTerminatedList(Cursor &In, bool OfFiles) {
  FileList List(1);
  for (StringRef Name; !(Name = In.cstring()).empty();) {
    List.push_back({Name.data()});
    if (!OfFiles)
      continue;
    List.back().Folder = In.uleb();
    In.uleb(); // The time and the size.
    In.uleb();
    if (In.failed())
      List.pop_back();
  }
  return List;
}

Expected<LineHeader> LineHeader::parse(const Sections &From, uint64_t Offset,
                                       StringReader String) {
  LineHeader Header;
  Encoding &Params = Header.Params;
  Header.LittleEndian = From.LittleEndian;
  Header.Data = From[SectionKind::Line];
  Cursor In(Header.Data, Offset, From.LittleEndian);
  uint64_t Length = In.initialLength(Params.OffsetSize);
  if (In.has(Length))
    Header.Data = Header.Data.take_front(In.offset() + Length);
  In = Cursor(Header.Data, In.offset(), From.LittleEndian);

  Params.Version = In.u16();
  if (Params.Version < 2 || Params.Version > 5)
    return From.error(SectionKind::Line, Offset,
                      "unknown line table version " + Twine(Params.Version));
  if (Params.Version == 5) {
    Params.AddressSize = In.u8();
    In.skip(1); // The size of a segment selector.
  }
  uint64_t HeaderLength = In.sized(Params.OffsetSize);
  Header.ProgramOffset = SaturatingAdd(In.offset(), HeaderLength);
  In = Cursor(Header.Data.take_front(Header.ProgramOffset), In.offset(),
              From.LittleEndian);
  Header.InstructionSize = In.u8();
  if (Params.Version >= 4)
    Header.OperationsPerInstruction = In.u8();
  Header.DefaultIsStatement = In.u8();
  Header.LineBase = int8_t(In.u8());
  Header.LineRange = In.u8();
  Header.OpcodeBase = In.u8();
  Header.OperandCounts = In.bytes(std::max(Header.OpcodeBase - 1, 0));
  if (In.failed())
    return From.error(SectionKind::Line, Offset, "malformed header");
  for (FileList *List : {&Header.Folders, &Header.Files})
    *List = Params.Version == 5
                ? readDescribedList(In, Params, String, Header.HasFlaw)
                : readTerminatedList(In, List == &Header.Files);
  Header.HasAllFiles = !In.failed();
  Header.HasFlaw |= In.offset() != Header.ProgramOffset;
  return Header;
}

static const char *textOf(const UnitTable &File, const FormValue &Value) {
  switch (Value.Form) {
  case dw::DW_FORM_string:
    return reinterpret_cast<const char *>(Value.Block.data());
  case dw::DW_FORM_line_strp:
    return File.string(SectionKind::LineStr, Value.Number);
  case dw::DW_FORM_strp:
    return File.string(SectionKind::Str, Value.Number);
  default:
    return nullptr;
  }
}

Expected<LineHeader> readLineHeader(const UnitTable &File, uint64_t Offset) {
  return LineHeader::parse(
      File.sections(), Offset,
      [&](const FormValue &Value) { return textOf(File, Value); });
}

/// The program may have been built on either kind of system.
static bool isAbsolute(StringRef Path) {
  return Path.starts_with('/') ||
         ((Path.starts_with('\\') || Path.contains(':')) &&
          sys::path::is_absolute(Path, sys::path::Style::windows));
}

std::optional<std::string> LineHeader::path(uint64_t Index, StringRef CompDir,
                                            PathStyle Style) const {
  const File *Entry = file(Index);
  if (!Entry)
    return std::nullopt;
  StringRef Name = Entry->Name;
  if (isAbsolute(Name))
    return Name.str();
  if (Style == PathStyle::BaseName)
    return sys::path::filename(Name).str();

  StringRef Folder =
      Entry->Folder < Folders.size() ? Folders[Entry->Folder].Name : "";
  if (Params.Version == 5 && Entry->Folder == 0)
    CompDir = std::exchange(Folder, "");
  SmallString<256> Path;
  if (Style == PathStyle::Absolute && !isAbsolute(Folder))
    Path = CompDir;
  sys::path::append(Path, Folder, Name);
  return std::string(Path);
}

} // namespace fastindex
