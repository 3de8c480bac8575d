#include "index/scan/UnitScanner.h"
#include "index/scan/ObjCName.h"

using namespace llvm;

namespace fastindex {

UnitScanner::UnitScanner(uint32_t HashMask, Progress &Meter)
    : Meter(Meter), Names(HashMask) {}

Expected<UnitReader> UnitScanner::open(ScannedFile &File, const Unit &U) {
  const Sections &Data = File.dwarf().sections();
  if (U.Params.OffsetSize == 8 && !File.rules().Dwarf64)
    return Data.error(U.Section, U.Offset, "this LLDB cannot read DWARF64");
  if (U.End > DieRef::MaxOffset)
    return Data.error(U.Section, U.Offset, "beyond LLDB's limit of 1 TiB");
  if (Error E = File.planFor(U, Scratch).moveInto(Plan))
    return E;
  Expected<UnitReader> Reader =
      UnitReader::create(File.dwarf(), U, Plan->Abbrevs);
  if (Reader && Reader->strOffsetSize() > U.Params.OffsetSize &&
      !File.rules().WideStringOffsets)
    return Reader->error(U.Offset,
                         "this LLDB cannot read 64-bit string offsets");
  return Reader;
}

/// DIEs use them in no order. They take about an eighth of the unit's size.
static void prefetchStringOffsets(const UnitReader &Reader) {
  constexpr uint64_t MostInCache = 512 << 10;
  Bytes Offsets = Reader.stringOffsets().take_front(
      std::min(Reader.unit().size() / 8, MostInCache));
  for (size_t At = 0; At < Offsets.size(); At += 64)
    __builtin_prefetch(Offsets.data() + At, /*rw=*/0, /*locality=*/2);
}

Error UnitScanner::scan(ScannedFile &File, const UnitReader &Reader,
                        Placement Where) {
  const Unit &U = Reader.unit();
  if (ChunkSize + U.size() > UnitReader::MaxSize)
    if (Error E = flush())
      return E;
  if (Error E = Walk.run(Reader, *Plan, Meter))
    return E;
  prefetchStringOffsets(Reader);
  if (Error E = Resolver.run(File, Reader, *Plan, Walk))
    return E;

  Names.allowText(maxTextFor(File.size()));
  InSection = File.names();
  if (Strings.empty())
    Strings.assign(ScannedRow::FirstString, SectionNames::MaxSize);
  uint32_t FirstString = Strings.size();
  uint64_t Language = Where.Language.value_or(Reader.language());
  SawRust |= Reader.language() == dw::DW_LANG_Rust;
  Error Failure = addStrings();
  if (!Failure)
    Failure = addRows(FirstString, Language == dw::DW_LANG_ObjC ||
                                       Language == dw::DW_LANG_ObjC_plus_plus);
  if (!Failure && Strings.size() > ScannedRow::MaxStrings)
    Failure = tooManyNames();
  if (Failure)
    return Reader.error(U.Offset, toString(std::move(Failure)));

  Spans.push_back(
      {ChunkSize, DieRef(Where.File, U.Section == SectionKind::Types, U.Offset),
       Where.Skeleton});
  ChunkSize += U.size();
  return Error::success();
}

Error UnitScanner::addStrings() {
  size_t First = Strings.size();
  Strings.resize_for_overwrite(First + Resolver.strings().size());
  MutableArrayRef<uint32_t> New = MutableArrayRef(Strings).drop_front(First);
  ToCopy.clear();
  for (auto [Text, String] : zip(Resolver.strings(), New)) {
    std::optional<uint32_t> Offset =
        InSection ? InSection->offsetOf(Text) : std::nullopt;
    String = Offset.value_or(SectionNames::MaxSize);
    if (!Offset)
      ToCopy.push_back(Text);
  }
  if (InSection)
    InSection->mark(New);
  if (ToCopy.empty())
    return Error::success();
  Handles.resize_for_overwrite(ToCopy.size());
  if (Error E = Names.intern(ToCopy, Handles.data()))
    return E;
  const uint32_t *Handle = Handles.data();
  for (uint32_t &String : New)
    if (String == SectionNames::MaxSize)
      String += *Handle++;
  return Error::success();
}

/// By address. ChunkSorter compares the text.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
UnitScanner::hasOtherLinkageName(const NamedDie &Die) const {
  return isText(Die.Linkage) && Resolver.strings()[indexOf(Die.Name)] !=
                                    Resolver.strings()[indexOf(Die.Linkage)];
}

Expected<bool> UnitScanner::addObjCRows(const NamedDie &Die) {
  auto Derived = objCNames(Resolver.strings()[indexOf(Die.Name)]);
  for (const auto &[Which, Text] : Derived) {
    Expected<uint32_t> Handle = Names.intern(Text);
    if (!Handle)
      return Handle.takeError();
    Rows.push_back({uint32_t(Strings.size()), uint32_t(Which), false,
                    uint32_t(ChunkSize + Die.Offset), ScannedRow::NoKey});
    Strings.push_back(SectionNames::MaxSize + *Handle);
  }
  return !Derived.empty();
}

Error UnitScanner::addRows(uint32_t FirstString, bool IsObjC) {
  auto NumberOf = [=](StringSlot Slot) -> uint32_t {
    return FirstString + indexOf(Slot);
  };
  for (const NamedDie &Die : Resolver.dies()) {
    auto Add = [&](Table Which, StringSlot Slot,
                   uint32_t Key = ScannedRow::NoKey, bool IsLinkage = false) {
      Rows.push_back({NumberOf(Slot), uint32_t(Which), IsLinkage,
                      uint32_t(ChunkSize + Die.Offset), Key});
    };
    switch (Die.Role) {
    case DieRole::Function: {
      bool IsObjCMethod = false, IsMethod = Die.Traits & trait::IsMethod;
      if (LLVM_UNLIKELY(IsObjC))
        if (Error E = addObjCRows(Die).moveInto(IsObjCMethod))
          return E;
      bool HasLinkage = hasOtherLinkageName(Die);
      Add(IsMethod ? Table::Methods : Table::Basenames, Die.Name,
          HasLinkage && !(Die.Traits & trait::ManyLinkageNames)
              ? NumberOf(Die.Linkage)
              : ScannedRow::NoKey);
      if (HasLinkage)
        Add(Table::Fullnames, Die.Linkage, ScannedRow::NoKey, true);
      else if (!IsMethod && !IsObjCMethod && !isText(Die.Linkage))
        Add(Table::Fullnames, Die.Name);
      break;
    }
    case DieRole::Type: {
      uint32_t Key = isText(Die.Parent)               ? NumberOf(Die.Parent)
                     : Die.Parent == StringSlot::Null ? ScannedRow::TopLevelKey
                                                      : ScannedRow::NoKey;
      if (isText(Die.Name))
        Add(Table::Types, Die.Name, Key);
      if (isText(Die.Linkage))
        Add(Table::Types, Die.Linkage, Key);
      break;
    }
    case DieRole::Namespace:
      Add(Table::Namespaces, Die.Name);
      break;
    case DieRole::Variable:
    case DieRole::Member:
      Add(Table::Globals, Die.Name);
      if (hasOtherLinkageName(Die))
        Add(Table::Globals, Die.Linkage, ScannedRow::NoKey, true);
      break;
    case DieRole::None:
      break;
    }
  }
  return Error::success();
}

void UnitScanner::seal() {
  // Moved from, since assigning an empty list would keep the memory.
  [[maybe_unused]] auto Freed = std::tuple(std::move(Walk), std::move(Resolver),
                                           std::move(Strings), std::move(Rows));
}

Error UnitScanner::flush() {
  if (Spans.empty())
    return Error::success();
  uint8_t *OwnRows = nullptr, *OwnStrings = nullptr;
  if (Error E = RowMemory.allocate(Rows.size_in_bytes()).moveInto(OwnRows))
    return E;
  if (Error E =
          StringMemory.allocate(Strings.size_in_bytes()).moveInto(OwnStrings))
    return E;
  copy(Rows, reinterpret_cast<ScannedRow *>(OwnRows));
  copy(Strings, reinterpret_cast<uint32_t *>(OwnStrings));
  Chunks.push_back({std::exchange(Spans, {}),
                    std::exchange(ChunkSize, 0),
                    {reinterpret_cast<uint32_t *>(OwnStrings), Strings.size()},
                    InSection,
                    &Names,
                    OwnRows,
                    Rows.size()});
  Strings.clear();
  Rows.clear();
  return Error::success();
}

} // namespace fastindex
