#include "fastindex/dwarf/Sections.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

std::string sectionName(SectionKind Kind, bool IsSplit) {
  static constexpr const char *Names[NumSectionKinds] = {
      "info",     "types",    "abbrev",   "str",     "str_offsets", "line_str",
      "cu_index", "tu_index", "addr",     "aranges", "line",        "ranges",
      "rnglists", "loc",      "loclists", "macro"};
  bool IsIndex = Kind == SectionKind::CuIndex || Kind == SectionKind::TuIndex;
  return std::string(".debug_") + Names[size_t(Kind)] +
         (IsSplit && !IsIndex ? ".dwo" : "");
}

void Sections::release(Bytes Part) const {
  std::less_equal<> NotAfter;
  if (NotAfter(CleanMapping.begin(), Part.begin()) &&
      NotAfter(Part.end(), CleanMapping.end()))
    releaseFilePages(Part);
}

Error Sections::error(SectionKind Kind, uint64_t Offset,
                      const Twine &Problem) const {
  return createStringError(Path + ": " + sectionName(Kind, IsSplit) + "+0x" +
                           utohexstr(Offset, /*LowerCase=*/true) + ": " +
                           Problem);
}

} // namespace fastindex
