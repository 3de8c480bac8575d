#ifndef FASTINDEX_DWARF_SECTIONS_H
#define FASTINDEX_DWARF_SECTIONS_H

#include "fastindex/support/Memory.h"
#include "llvm/ADT/Twine.h"
#include <array>

namespace fastindex {

enum class SectionKind : uint8_t {
  Info,
  Types,
  Abbrev,
  Str,
  StrOffsets,
  LineStr,
  CuIndex,
  TuIndex,
  Addr,
  Aranges,
  Line,
  Ranges,
  RngLists,
  Loc,
  LocLists,
  Macro,
};
constexpr size_t NumSectionKinds = size_t(SectionKind::Macro) + 1;

/// The sections that units, DIEs and their names are read from.
constexpr SectionKind DieSections[] = {
    SectionKind::Info,    SectionKind::Str,        SectionKind::Types,
    SectionKind::Abbrev,  SectionKind::StrOffsets, SectionKind::LineStr,
    SectionKind::CuIndex, SectionKind::TuIndex};

/// The ELF name, such as `.debug_info` or `.debug_info.dwo`.
std::string sectionName(SectionKind Kind, bool IsSplit);

/// Views of one file's sections, inflated and relocated, and what owns them.
struct Sections {
  std::string Path;
  bool LittleEndian = true;
  /// A `.dwo` file or a `.dwp` package.
  bool IsSplit = false;
  std::array<Bytes, NumSectionKinds> Data;
  std::vector<std::shared_ptr<const void>> Owners;
  /// An unmodified file mapping: views inside it may go to releaseFilePages.
  Bytes CleanMapping;

  Bytes &operator[](SectionKind Kind) { return Data[size_t(Kind)]; }
  Bytes operator[](SectionKind Kind) const { return Data[size_t(Kind)]; }

  /// Says that \p Part of a section will not be read again soon.
  void release(Bytes Part) const;

  /// An error that names the file, the section and the offset.
  llvm::Error error(SectionKind Kind, uint64_t Offset,
                    const llvm::Twine &Problem) const;
};

} // namespace fastindex

#endif
