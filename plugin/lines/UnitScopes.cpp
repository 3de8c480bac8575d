#include "lines/UnitScopes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex::lines {

/// For any other, it depends on the build of LLDB whether it parses functions.
static bool hasTypeSystem(uint64_t Language) {
  return !Language ||
         is_contained({DW_LANG_C89, DW_LANG_C, DW_LANG_C99, DW_LANG_C11,
                       DW_LANG_C_plus_plus, DW_LANG_C_plus_plus_03,
                       DW_LANG_C_plus_plus_11, DW_LANG_C_plus_plus_14,
                       DW_LANG_C_plus_plus_17, DW_LANG_C_plus_plus_20,
                       DW_LANG_ObjC, DW_LANG_ObjC_plus_plus, DW_LANG_Rust},
                      Language);
}

Hit hitOfRow(UnitRows &Rows, uint32_t Number) {
  HostLine Row = Rows.row(Number);
  return {&Rows.path(Row.File), Row.Address, Rows.codeSize(Number), Row.Line,
          Row.Column};
}

UnitScopes::UnitScopes(const LineIndex &Index, uint32_t UnitNumber,
                       const UnitDies &Dies, Bytes Functions, UnitRows &Rows,
                       const Query &Asked, const SearchHost &Host)
    : Index(Index), UnitNumber(UnitNumber), Dies(Dies),
      Functions(takeRecords<FunctionRange>(Functions)), Rows(Rows),
      Asked(Asked), Host(Host) {}

Expected<FunctionBlocks *> UnitScopes::functionAt(uint64_t Address) {
  auto Holds = [&](const FunctionRange &Each) {
    return Address - Each.Low < Each.Size;
  };
  const FunctionRange *Found = partition_point(
      Functions, [&](const FunctionRange &Each) { return Each.Low < Address; });
  while (Found != Functions.begin() && Holds(Found[-1]))
    --Found;
  if (Found == Functions.end() || !Holds(*Found))
    return nullptr;
  const UnitReader &Reader = Dies.reader();
  if (!hasTypeSystem(Reader.language()))
    return createStringError("a unit is not in C, C++, Objective-C or Rust");
  auto [Entry, IsNew] = Parsed.try_emplace(Found->Die);
  if (IsNew)
    if (Error E =
            FunctionBlocks::read(Dies, Facts, Reader.unit().Offset + Found->Die,
                                 Index.firstCodeAddress(), Asked.Rules)
                .moveInto(Entry->second))
      return E;
  return Entry->second.get();
}

Expected<UnitScopes::Place> UnitScopes::placeAt(uint64_t Address) {
  if (Host.UnitAt(Address) != Index.file().units()[UnitNumber].Offset)
    return createStringError("a function lies in two units, at 0x" +
                             utohexstr(Address));
  std::optional<uint32_t> Row = Rows.rowAt(Address, Asked.Rules);
  Place Own{Row ? hitOfRow(Rows, *Row) : Hit{&Rows.path(UINT64_MAX)}};
  Own.Found.IsTheRowThere = Own.Found.Address == Address;
  if (Error E = functionAt(Address).moveInto(Own.Function))
    return E;
  if (Own.Function)
    if (Error E = Own.Function->blockAt(Address).moveInto(Own.Block))
      return E;
  if (Own.Block)
    Own.Found.Block = uint64_t(UnitNumber) << 32 |
                      (Own.Block->Die - Dies.reader().unit().Offset);
  Visits.push_back({Address, !Asked.IsExact && Own.Block &&
                                 !Own.Function->inlinedAround(*Own.Block)});
  return Own;
}

Expected<Declaration> UnitScopes::declarationOf(const Place &Of) {
  // LLDB reads that number in this unit's list, wherever the origin is.
  if (const BlockFacts *Inlined = Of.Function->inlinedAround(*Of.Block))
    return Declaration{Rows.path(Inlined->DeclFile.value_or(0)),
                       Inlined->DeclLine.value_or(0)};
  Expected<Declaration> Declared =
      Facts.declarationOf(Of.Function->all().front().Die, Asked.Rules);
  if (!Declared || Declared->Line)
    return Declared;
  std::optional<uint32_t> First = Rows.rowAt(Of.Function->entry(), Asked.Rules);
  if (!First)
    return Declaration();
  HostLine Row = Rows.row(*First);
  return Declaration{Rows.path(Row.File), Row.Line};
}

Error UnitScopes::measurePrologue(Place &Of) {
  if (!Asked.SkipsPrologue || !Of.Function ||
      Of.Found.Address != Of.Function->entry())
    return Error::success();
  Expected<AddressRange> Room = Of.Function->prologueRoom();
  if (!Room)
    return Room.takeError();
  Of.Found.Prologue = Rows.prologueSize(Of.Found.Address, *Room, Asked.Rules);
  return Error::success();
}

Expected<std::optional<Hit>> UnitScopes::hitAt(uint64_t Address) {
  Expected<Place> Own = placeAt(Address);
  if (!Own)
    return Own.takeError();
  if (!Own->Found.Address)
    return createStringError("folded functions hide the row at 0x" +
                             utohexstr(Address));
  if (!Asked.IsExact && Own->Block && Own->Found.Line != Asked.Line) {
    Expected<Declaration> Declared = declarationOf(*Own);
    if (!Declared)
      return Declared.takeError();
    // LLDB allows one line, for a return type that stands above the name.
    if (Declared->File == *Own->Found.File && Declared->Line > Asked.Line + 1)
      return std::nullopt;
  }
  if (Error E = measurePrologue(*Own))
    return E;
  return Own->Found;
}

bool UnitScopes::isAskedCall(const BlockFacts &Call) {
  if (!Call.isInlined() || Call.CallLine != Asked.Line ||
      (Asked.Column && uint16_t(Call.CallColumn.value_or(0)) != Asked.Column))
    return false;
  // Here LLDB does not take a relative folder for the end of another.
  const SourcePath &File = Rows.path(Call.CallFile.value_or(0));
  return File.Name == Asked.File.Name &&
         (File.Folder.empty() || Asked.File.Folder.empty() ||
          File.Folder == Asked.File.Folder);
}

Expected<std::vector<Hit>> UnitScopes::callsAround(uint64_t Address) {
  Visits.push_back({Address});
  FunctionBlocks *Function = nullptr;
  if (Error E = functionAt(Address).moveInto(Function))
    return E;
  std::vector<Hit> Calls;
  bool HasCall = false;
  if (Function)
    if (Error E = Function->hasCallOn(Asked.Line).moveInto(HasCall))
      return E;
  if (!HasCall)
    return Calls;
  if (Error E = Function->readAll())
    return E;
  ArrayRef<FunctionBlocks::Block> Blocks = Function->all();
  for (const FunctionBlocks::Block &Each : Blocks.drop_front()) {
    if (!Each.Kept || Each.Kept->empty() || !isAskedCall(*Each.Facts))
      continue;
    // The call gets the block and the file of the caller's first address, where
    // there may be no row.
    Expected<Place> Caller = placeAt(Blocks[Each.Parent].Kept->front().Low);
    if (!Caller)
      return Caller.takeError();
    AddressRange First = Each.Kept->front();
    Caller->Found = {Caller->Found.File,
                     First.Low,
                     First.High - First.Low,
                     Asked.Line,
                     uint16_t(Each.Facts->CallColumn.value_or(0)),
                     /*IsTheRowThere=*/false,
                     Caller->Found.Block};
    if (Error E = measurePrologue(*Caller))
      return E;
    Calls.push_back(Caller->Found);
  }
  return Calls;
}

} // namespace fastindex::lines
