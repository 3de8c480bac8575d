#include "dwarf/Roots.h"
#include "fastindex/support/WorkerPool.h"
#include <atomic>

using namespace llvm;

namespace fastindex {

static Error parseForRoots(const Sections &Data, ArrayRef<const Unit *> Units,
                           AbbrevTable &Abbrevs) {
  const Unit &First = *Units.front();
  if (Units.size() > 1)
    return Abbrevs.parse(Data, First.AbbrevOffset, First.Params);
  Cursor Root(Data[First.Section], First.FirstDie, Data.LittleEndian);
  return Abbrevs.parseUpTo(Root.uleb(), Data, First.AbbrevOffset, First.Params);
}

bool readRoots(
    const UnitTable &File, unsigned Workers,
    function_ref<bool(const Unit &)> Wanted,
    function_ref<void(const UnitReader &, dw::Attribute, const FormValue &)>
        Visit) {
  // Units that share their abbreviations go together, to parse them once.
  std::vector<SmallVector<const Unit *, 1>> Groups(File.numAbbrevGroups());
  for (const Unit &U : File.units())
    if (Wanted(U))
      Groups[U.AbbrevGroup].push_back(&U);
  erase_if(Groups, [](const auto &Units) { return Units.empty(); });
  std::vector<AbbrevTable> Scratch(Workers);
  std::atomic<bool> HasAll = true;
  parallelFor(Groups.size(), Workers, [&](size_t I, unsigned Worker) {
    AbbrevTable &Abbrevs = Scratch[Worker];
    if (errorToBool(parseForRoots(File.sections(), Groups[I], Abbrevs))) {
      HasAll = false;
      return;
    }
    for (const Unit *U : Groups[I]) {
      auto Reader = expectedToOptional(UnitReader::create(File, *U, Abbrevs));
      auto VisitOwn = [&](dw::Attribute Name, const FormValue &Value) {
        Visit(*Reader, Name, Value);
      };
      if (!Reader ||
          errorToBool(Reader->readDie(U->FirstDie, VisitOwn).takeError()))
        HasAll = false;
    }
  });
  return HasAll;
}

} // namespace fastindex
