// The hooks on symbol files and object files: an early start, shared buffers,
// symbol tables, addresses and statistics.

#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/hooks/LentAbbrevs.h"
#include "lldb/host/hooks/SymtabCacheFlags.h"
#include "lldb/host/hooks/SymtabFiller.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include <mutex>

namespace fastindex::plugin::bridge {

static FileHandle fileOf(const Call &C) { return FileHandle(C.Args[0]); }

/// The first call that LLDB makes on a new DWARF symbol file.
Returned onFileOpened(Hooks &Target, const Call &C) {
  Target.fileOpened(fileOf(C));
  std::shared_ptr<const HostAbbrevs> Ours;
  if (Target.features().uses(Feature::Abbreviations) &&
      !units::abbrevsOf(C.arg<access::SymbolFile>(0)))
    Ours = Target.abbreviations(fileOf(C));
  auto Abilities = uint32_t(Ours ? judgeWithAbbrevs(C, Ours) : C.forward());
  if (!Abilities)
    Target.fileRejected(fileOf(C));
  return Abilities;
}

Returned onFileClosed(Hooks &Target, const Call &C) {
  Target.fileClosed(fileOf(C));
  takeBackAbbrevs(fileOf(C));
  return C.forward();
}

Returned onWasSavedToCache(Hooks &Target, const Call &C) {
  return Target.wasSavedToCache(fileOf(C)) ? Returned(true) : C.forward();
}

Returned onReportSplitFiles(Hooks &Target, const Call &C) {
  Target.needsSplitUnits(fileOf(C));
  return C.forward();
}

Returned onResolveAddress(Hooks &Target, const Call &C) {
  auto &File = C.arg<access::SymbolFile>(0);
  std::lock_guard Lock(access::moduleMutex(File));
  if (access::needsUnit(C.Args[2]) && !units::hasAddressMap(File))
    Target.needsAddressMap(fileOf(C));
  if (Target.features().uses(Feature::DieTables))
    if (access::CompileUnit *Unit =
            access::unitToRead(File, asPointer<void>(C.Args[1]), C.Args[2]))
      Target.needsUnit(fileOf(C), access::unitIndex(*Unit),
                       access::fileAddressOf(asPointer<void>(C.Args[1])));
  return C.forward();
}

Returned onParseLineTable(Hooks &Target, const Call &C) {
  if (!Target.features().uses(Feature::LineTables))
    return C.forward();
  std::lock_guard Lock(access::moduleMutex(C.arg<access::SymbolFile>(0)));
  auto &Unit = C.arg<access::CompileUnit>(1);
  Target.needsLines(fileOf(C),
                    {access::handleOf(Unit), access::unitIndex(Unit)});
  return C.forward();
}

Returned onReadSection(Hooks &Target, const Call &C) {
  auto &Section = C.arg<access::Section>(1);
  std::optional<OwnedBytes> Content =
      Target.sectionContent(access::handleOf(Section));
  if (!Content)
    return C.forward();
  provideSection(Section, *Content, C.arg<access::DataExtractor>(2));
  return Content->Data.size();
}

Returned onParseSymtab(Hooks &Target, const Call &C) {
  bool IsFilled = withEmptySymtab(C, [&](EmptySymtab &Table) {
    setCacheFlags(C.arg<access::Symtab>(1), Target.fillSymbols(Table));
  });
  return IsFilled ? Returned() : C.forward();
}

Returned onSetLoadAddress(Hooks &Target, const Call &C) {
  Returned Result = C.forward();
  if (Target.features().uses(Feature::ReadAhead))
    if (auto Owner = bridge::moduleOf(C.arg<access::ObjectFile>(0)))
      if (auto *File = access::symbolFileOf(*Owner, /*MayCreate=*/false))
        Target.fileLoaded(access::handleOf(*File));
  return Result;
}

} // namespace fastindex::plugin::bridge
