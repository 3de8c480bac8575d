// The DWARF of a program whose names a test chooses.

#ifndef FASTINDEX_UNITTESTS_INDEX_PROGRAM_H
#define FASTINDEX_UNITTESTS_INDEX_PROGRAM_H

#include "common/DwarfBytes.h"
#include "common/Errors.h"
#include "fastindex/index/IndexBuilder.h"

namespace fastindex::test {

class Program {
public:
  /// The name is inline, and the linkage name is in the string section.
  Program &function(llvm::StringRef Name, llvm::StringRef Linkage) {
    Dies.lebs({Function}).text(Name).number(Strings.Data.size(), 4);
    Dies.number(0, 8);
    Strings.text(Linkage);
    return *this;
  }
  /// An unnamed parent is the top level.
  Program &type(llvm::StringRef Parent, llvm::StringRef Name) {
    if (!Parent.empty())
      Dies.lebs({Struct}).text(Parent);
    Dies.lebs({Struct}).text(Name).number(0, Parent.empty() ? 1 : 2);
    return *this;
  }
  Program &language(uint8_t Which) {
    Language = Which;
    return *this;
  }
  /// Makes a unit of what was added, \p Copies times.
  Program &endUnit(unsigned Copies = 1) {
    ByteWriter All;
    All.lebs({Root, Language}).bytes(std::exchange(Dies, {}).Data).lebs({0});
    while (Copies--)
      Info.unit({}, All.Data);
    return *this;
  }

  Sections sections() const {
    using namespace llvm::dwarf;
    ByteWriter Table;
    Table.lebs(
        {Root, DW_TAG_compile_unit, 1, DW_AT_language, DW_FORM_data1, 0, 0});
    Table.lebs({Function, DW_TAG_subprogram, 0, DW_AT_name, DW_FORM_string,
                DW_AT_linkage_name, DW_FORM_strp, DW_AT_low_pc, DW_FORM_addr, 0,
                0});
    Table.lebs(
        {Struct, DW_TAG_structure_type, 1, DW_AT_name, DW_FORM_string, 0, 0});
    Sections File{"program"};
    setSection(File, SectionKind::Abbrev, Table.Data);
    setSection(File, SectionKind::Info, Info.Data);
    setSection(File, SectionKind::Str, Strings.Data);
    return File;
  }

  llvm::Expected<std::shared_ptr<const Index>>
  build(Progress &Meter, uint32_t HashMask = UINT32_MAX) const {
    BuildOptions Options;
    Options.HashMask = HashMask;
    IndexBuilder Builder(Options, Meter);
    if (llvm::Error E = Builder.scanMainFile(sections()))
      return E;
    return Builder.finish();
  }
  std::shared_ptr<const Index> build(uint32_t HashMask = UINT32_MAX) const {
    Progress Meter;
    return Must(build(Meter, HashMask));
  }

private:
  enum Code : uint64_t { Root = 1, Function, Struct };

  ByteWriter Info, Strings, Dies;
  uint8_t Language = llvm::dwarf::DW_LANG_C_plus_plus;
};

inline std::vector<Row> rowsOf(const Index &Names, llvm::StringRef Name,
                               Table Which) {
  std::vector<Row> Rows;
  Must(Names.forEachRow(Must(Names.find(Name)), Which,
                        [&](const Row &Each) { Rows.push_back(Each); }));
  return Rows;
}

} // namespace fastindex::test

#endif
