#include "lldb/API/SBData.h"
#include "lldb/API/SBError.h"
#include "lldb/API/SBSection.h"
#include "lldb/check/Probes.h"
#include "lldb/host/bridge/Keeping.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::sectionReads(Lab &L) {
  ProbeModule &Plain = L.Plain;
  SectionInfo Info = L.Lldb.Objects.describe(
      Plain.handle(), /*IsSplit=*/false)[SectionKind::Info];
  // A neighbouring method is called for the same sections, but gives a size.
  auto CanWithhold = [&] {
    seam::Intercept Withholder([](const Call &C) {
      return C.is(Class::ElfFile, Method::ReadSectionData) ? Returned(1)
                                                           : C.forward();
    });
    return L.Lldb.Objects.readSection(Info.Handle).Data.empty();
  };
  if (!is_contained(Plain.sectionsRead(), Info.Handle) || !CanWithhold())
    return createStringError("LLDB reads its sections by another method");
  lldb::SBSection Packed = Plain.module().FindSection(".probe_compressed");
  if (!Packed || Info.IsCompressed ||
      !access::factsOf(unwrap<access::Section>(Packed)).HasCompressedFlag)
    return createStringError("a section has its flags elsewhere");

  static constexpr uint8_t Content[] = {1, 2, 3, 4};
  lldb::SBData Data;
  bridge::provideSection(unwrap<access::Section>(Packed), {Content},
                         unwrap<access::DataExtractor>(Data));
  lldb::SBError Problem;
  return require(Data.GetByteSize() == sizeof(Content) &&
                     Data.GetAddressByteSize() == 8 &&
                     Data.GetUnsignedInt32(Problem, 0) == 0x04030201,
                 "LLDB keeps a section's bytes in another way");
}

Error probe::splitUnits(Lab &L) {
  ProbeModule Split("split", Class::ManualIndex);
  // LLDB would warn of a missing one.
  std::string Dwo = ProbeModule::pathOf("dwo");
  if (Error E = ProbeModule::checkPresent(Dwo))
    return E;
  if (Error E = Split.open())
    return E;
  constexpr uint32_t Skeleton = 1;
  SplitUnits &Splits = L.Lldb.Splits;
  // Asking for the open files opens none, in most versions.
  access::askSplitFiles(Split.symbolFile(), /*OpenDwos=*/false);
  bool WasClosed =
      seam::layout().AskingOpensDwos || !Split.objects().findSplitFile();
  Splits.link(Split.handle(), Skeleton);
  Word Linked = Split.objects().findSplitFile();
  if (Error E = seam::install(Class::SplitSymbolFile, Linked))
    return E;
  Expected<std::vector<FileHandle>> Opened = Splits.splitFiles(Split.handle());
  if (!Opened)
    return Opened.takeError();
  if (!WasClosed || *Opened != std::vector{FileHandle(Linked)} ||
      !L.Lldb.Objects.describe(FileHandle(Linked),
                               /*IsSplit=*/true)[SectionKind::Info])
    return createStringError("LLDB opens its .dwo files in another way");
  std::vector<Method> Seen, Reporters = {Method::ListSplitFiles};
  if (seam::layout().has(Method::CountSplitFiles))
    Reporters.push_back(Method::CountSplitFiles);
  Split.record([&] { access::reportSplitFiles(Split.symbolFile()); },
               [&](const Call &C) {
                 if (is_contained(Reporters, C.Which))
                   Seen.push_back(C.Which);
               });
  if (Seen != Reporters)
    return createStringError("LLDB lists its split files by another method");
  Split.index().buildStockTables();
  ArrayRef<HostRow> Rows = Split.index().tables()[size_t(Table::Globals)];
  return require(Rows.size() == 1 && Rows[0].Ref.ours().file() == Skeleton,
                 "LLDB numbers its split units in another way");
}

Error probe::loadNotice(Lab &L) {
  Expected<lldb::SBTarget &> Target = L.Target.get();
  if (!Target)
    return Target.takeError();
  constexpr uint64_t Slide = 0x5000;
  bool Seen = false;
  L.Plain.record([&] { Target->SetModuleLoadAddress(L.Plain.module(), Slide); },
                 [&](const Call &C) {
                   Seen |= C.Which == Method::SetLoadAddress &&
                           C.Args[0] == L.Plain.objects().ObjectFile &&
                           C.Args[2] == Slide;
                 });
  return require(Seen, "LLDB places a module by another method");
}

} // namespace fastindex::plugin
