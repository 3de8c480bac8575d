// The hooks on symbol files and object files: an early start, shared buffers
// and statistics.

#include "lldb/ModuleIndex.h"
#include "lldb/Session.h"

namespace fastindex::plugin {

/// The first call that LLDB makes on a new DWARF symbol file.
static Word calculateAbilities(const Call &C) {
  auto &File = *asPointer<sdk::SymbolFile>(C.Args[0]);
  auto Held = std::make_shared<HeldFile>(File, /*IsSplit=*/false);
  if (Held->dwarfSize() && !session::findModule(File))
    session::addModule(File, std::move(Held))->startEarly();
  return C.forward();
}

static Word wasSavedToCache(const Call &C) {
  auto &File = *asPointer<sdk::SymbolFile>(C.Args[0]);
  std::shared_ptr<CacheWrite> Write;
  if (std::shared_ptr<ModuleIndex> Module = session::findModule(File)) {
    std::lock_guard Lock(sdk::moduleMutex(File));
    Write = Module->status().Outcome.Write;
  }
  if (Write)
    Write->Writer.wait();
  return Write && Write->Problem.empty() ? true : C.forward();
}

static Word readSectionData(const Call &C) {
  auto &Section = *asPointer<sdk::Section>(C.Args[1]);
  if (sdk::isCompressed(Section))
    if (std::shared_ptr<HeldFile> Held = session::holderOf(Section))
      if (std::optional<OwnedBytes> Content = Held->inflated(Section)) {
        sdk::provideSection(Section, *Content,
                            *asPointer<sdk::DataExtractor>(C.Args[2]));
        return Content->Data.size();
      }
  return C.forward();
}

Word onFileCall(const Call &C) {
  static const sdk::VirtualSlots Slots = sdk::virtualSlots();
  if (C.Of == Class::ElfFile)
    return readSectionData(C);

  if (C.Of != Class::SymbolFile)
    return C.forward();
  if (C.Slot == Slots.CalculateAbilities)
    return calculateAbilities(C);
  if (C.Slot == Slots.WasSavedToCache)
    return wasSavedToCache(C);
  // The first two slots are the destructors.
  if (C.Slot < 2)
    session::dropModule(*asPointer<sdk::SymbolFile>(C.Args[0]));
  return C.forward();
}

} // namespace fastindex::plugin
