// The hooks on symbol files and object files: an early start, shared buffers,
// symbol tables, addresses and statistics.

#include "lldb/host/SdkAddresses.h"
#include "lldb/host/SdkBreakpoints.h"
#include "lldb/host/SdkSymbols.h"

namespace fastindex::plugin {

static Word readSectionData(Hooks &Target, const Call &C) {
  if (!Target.features().trusts(Feature::Inflate))
    return C.forward();
  auto &Section = *asPointer<sdk::Section>(C.Args[1]);
  if (std::optional<OwnedBytes> Content =
          Target.sectionContent(sdk::handleOf(Section))) {
    sdk::provideSection(Section, *Content,
                        *asPointer<sdk::DataExtractor>(C.Args[2]));
    return Content->Data.size();
  }
  return C.forward();
}

static Word parseSymtab(Hooks &Target, const Call &C) {
  if (!Target.features().trusts(Feature::Symbols))
    return C.forward();
  std::unique_ptr<StockSymbols> Table = sdk::symbolsToFill(C);
  if (!Table)
    return C.forward();
  Target.fillSymbols(*Table);
  return 0;
}

static Word resolveAddress(Hooks &Target, const Call &C) {
  if (!Target.features().trusts(Feature::AddressMap))
    return C.forward();
  auto &File = *asPointer<sdk::SymbolFile>(C.Args[0]);
  std::lock_guard Lock(sdk::moduleMutex(File));
  if (sdk::wouldMakeAddressMap(File, C.Args[2]))
    Target.needsAddressMap(sdk::handleOf(File));
  if (Target.features().uses(Feature::DieTables))
    if (sdk::CompileUnit *Unit =
            sdk::unitToRead(File, asPointer<void>(C.Args[1]), C.Args[2]))
      Target.needsUnit(sdk::handleOf(File), sdk::unitIndex(*Unit));
  return C.forward();
}

static Word parseLineTable(Hooks &Target, const Call &C) {
  if (!Target.features().uses(Feature::LineTables))
    return C.forward();
  auto &File = *asPointer<sdk::SymbolFile>(C.Args[0]);
  std::lock_guard Lock(sdk::moduleMutex(File));
  Target.needsLines(sdk::handleOf(File),
                    {UnitHandle(C.Args[1]),
                     sdk::unitIndex(*asPointer<sdk::CompileUnit>(C.Args[1]))});
  return C.forward();
}

/// No probe can make this call, so each one checks that it has an object file.
static Word setLoadAddress(Hooks &Target, const Call &C) {
  Word Result = C.forward();
  if (Target.features().uses(Feature::ReadAhead) &&
      *asPointer<Word>(C.Args[0]) == seam::vtable(Class::ElfFile).live())
    if (sdk::SymbolFile *File = sdk::openSymbolFile(
            *asPointer<lldb_private::ObjectFile>(C.Args[0])))
      Target.fileLoaded(sdk::handleOf(*File));
  return Result;
}

Word onFileCall(Hooks &Target, const Call &C) {
  const SdkSlots &Slots = seam::layout().Sdk;
  if (C.is(Class::ElfFile, Slots.ParseSymtab))
    return parseSymtab(Target, C);
  if (C.is(Class::ElfFile, Slots.SetLoadAddress))
    return setLoadAddress(Target, C);
  if (C.Of == Class::ElfFile)
    return readSectionData(Target, C);
  if (C.Of != Class::SymbolFile)
    return C.forward();
  if (C.Slot == Slots.ResolveAddress)
    return resolveAddress(Target, C);
  if (C.Slot == Slots.ParseLineTable)
    return parseLineTable(Target, C);

  auto File = FileHandle(C.Args[0]);
  // The first call that LLDB makes on a new DWARF symbol file.
  if (C.Slot == Slots.CalculateAbilities) {
    Target.fileOpened(File);
    auto Abilities = uint32_t(C.forward());
    if (!Abilities)
      Target.fileRejected(File);
    return Abilities;
  }
  if (C.Slot == Slots.WasSavedToCache && Target.wasSavedToCache(File))
    return true;
  // The first two slots are the destructors.
  if (C.Slot < 2)
    Target.fileClosed(File);
  return C.forward();
}

} // namespace fastindex::plugin
