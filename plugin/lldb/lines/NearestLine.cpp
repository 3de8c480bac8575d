#include "lldb/lines/NearestLine.h"
#include <map>

using namespace llvm;

namespace fastindex::plugin {
namespace {

struct Witness {
  HostUnit Unit{};
  const FileLines *Lines = nullptr;
};
/// By path.
using Witnesses = std::map<uint64_t, Witness>;

bool isOutdone(const UnitLines &Own, const Witnesses &Best) {
  auto LineOf = [&](const FileLines &File) {
    auto Known = Best.find(File.PathKey);
    return Known != Best.end() && Known->second.Lines
               ? Known->second.Lines->CodeLine
               : UINT32_MAX;
  };
  // LLDB takes a file with a witness for the one that was asked for, so the
  // unit's answer is no later than this.
  uint32_t Bound = UINT32_MAX;
  for (const FileLines &File : Own.Files)
    if (LineOf(File) != UINT32_MAX)
      Bound = std::min(Bound, File.CodeLine);
  return all_of(Own.Files, [&](const FileLines &File) {
    return File.Line > Bound || File.Line > LineOf(File);
  });
}

} // namespace

std::vector<HostUnit>
findOutdoneUnits(ArrayRef<HostUnit> Candidates, ArrayRef<UnitLines> Found,
                 function_ref<bool(HostUnit, const FileLines &)> Stands) {
  Witnesses Best;
  for (const HostUnit &Each : Candidates) {
    const UnitLines &Own = Found[Each.Number];
    if (Own.Files.empty())
      return {};
    for (const FileLines &File : Own.Files)
      Best.try_emplace(File.PathKey);
    if (const FileLines *Nearest = Own.nearest())
      if (Witness &Known = Best[Nearest->PathKey];
          !Known.Lines || Nearest->CodeLine < Known.Lines->CodeLine)
        Known = {Each, Nearest};
  }
  // Locations are numbered file by file. The first file is that of the first
  // answer, but the order of any others depends on all answers.
  if (Best.size() > 2 || Best.contains(0))
    return {};

  auto Outdone = [&] {
    std::vector<HostUnit> Units;
    bool IsPastFirst = Best.size() == 1;
    for (const HostUnit &Each : Candidates) {
      if (IsPastFirst && isOutdone(Found[Each.Number], Best))
        Units.push_back(Each);
      for (const auto &[Path, Known] : Best)
        IsPastFirst |= Known.Lines && Known.Unit.Handle == Each.Handle;
    }
    return Units;
  };
  if (Outdone().empty())
    return {};
  for (auto &[Path, Known] : Best)
    if (Known.Lines && !Stands(Known.Unit, *Known.Lines))
      Known.Lines = nullptr;
  return Outdone();
}

} // namespace fastindex::plugin
