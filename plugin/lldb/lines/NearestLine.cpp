#include "lldb/lines/NearestLine.h"

using namespace llvm;

namespace fastindex::plugin {

static bool isOutdone(const UnitLines &Own, uint32_t Winner) {
  // The unit's answer is no later than this.
  uint32_t Bound = Winner;
  for (const FileLines &File : Own.Files)
    Bound = std::min(Bound, File.CodeLine);
  return all_of(Own.Files,
                [&](const FileLines &File) { return File.Line > Bound; });
}

std::vector<HostUnit>
findOutdoneUnits(ArrayRef<HostUnit> Candidates, ArrayRef<UnitLines> Found,
                 function_ref<bool(HostUnit, const FileLines &)> Stands) {
  uint64_t Path = 0;
  HostUnit Witness{};
  const FileLines *Best = nullptr;
  for (const HostUnit &Each : Candidates) {
    const UnitLines &Own = Found[Each.Number];
    if (Own.Files.empty())
      return {};
    // With several paths, how LLDB groups and numbers the locations depends on
    // every answer, even on those that it drops.
    for (const FileLines &File : Own.Files) {
      if (!File.PathKey || (Path && Path != File.PathKey))
        return {};
      Path = File.PathKey;
    }
    if (const FileLines *Nearest = Own.nearest();
        Nearest && (!Best || Nearest->CodeLine < Best->CodeLine)) {
      Witness = Each;
      Best = Nearest;
    }
  }
  std::vector<HostUnit> Outdone;
  copy_if(Candidates, std::back_inserter(Outdone), [&](const HostUnit &Each) {
    return Best && isOutdone(Found[Each.Number], Best->CodeLine);
  });
  if (!Outdone.empty() && !Stands(Witness, *Best))
    Outdone.clear();
  return Outdone;
}

} // namespace fastindex::plugin
