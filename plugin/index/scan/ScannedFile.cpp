#include "index/scan/ScannedFile.h"

using namespace llvm;

namespace fastindex {

ScannedFile::ScannedFile(std::unique_ptr<UnitTable> Opened, Rules Lldb)
    : File(std::move(Opened)), Lldb(Lldb), Plans(File->numAbbrevGroups()),
      Outlines(File->units().size()) {
  for (SectionKind Kind : DieSections)
    Size += File->sections()[Kind].size();
  for (const Unit &U : File->units())
    ++Plans[U.AbbrevGroup].Users;
}

Error ScannedFile::compile(const Unit &U, ScanPlan &Plan) {
  const Sections &Data = File->sections();
  if (Error E = Plan.compile(Data, U.AbbrevOffset, U.Params, Lldb))
    return E;
  // Tables that overlap, or use a few huge codes, would take quadratic time.
  if ((AbbrevCost += Plan.Abbrevs.cost()) >
      (1 << 20) + 2 * Data[SectionKind::Abbrev].size())
    return Data.error(SectionKind::Abbrev, U.AbbrevOffset,
                      "the tables are far larger than their section");
  return Error::success();
}

Expected<const ScanPlan &> ScannedFile::sharedPlan(const Unit &U) {
  return Plans[U.AbbrevGroup].Plan.get([&]() -> Expected<ScanPlan> {
    ScanPlan Plan;
    if (Error E = compile(U, Plan))
      return E;
    return Plan;
  });
}

Expected<const ScanPlan *> ScannedFile::planFor(const Unit &U,
                                                ScanPlan &Scratch) {
  if (Plans[U.AbbrevGroup].Users == 1) {
    if (Error E = compile(U, Scratch))
      return E;
    return &Scratch;
  }
  Expected<const ScanPlan &> Shared = sharedPlan(U);
  if (!Shared)
    return Shared.takeError();
  return &*Shared;
}

Expected<const UnitOutline &> ScannedFile::outlineOf(const Unit &U) {
  return Outlines[File->indexOf(U)].get([&]() -> Expected<UnitOutline> {
    Expected<const ScanPlan &> Plan = sharedPlan(U);
    if (!Plan)
      return Plan.takeError();
    Expected<UnitReader> Reader = UnitReader::create(*File, U, Plan->Abbrevs);
    if (!Reader)
      return Reader.takeError();
    UnitOutline Outline{*Reader, std::vector<bool>(U.size()),
                        std::vector<bool>(U.size())};
    SmallVector<bool, 64> ParentIsClass = {false};
    if (Error E = Reader->walk(
            [&](uint64_t Offset, const Abbrev &Kind, size_t Depth) {
              Outline.Starts[Offset - U.Offset] = true;
              Outline.InClass[Offset - U.Offset] = ParentIsClass[Depth];
              ParentIsClass.truncate(Depth + 1);
              ParentIsClass.push_back(isClassTag(Kind.Tag));
              return true;
            }))
      return E;
    return Outline;
  });
}

} // namespace fastindex
