#include "symbolize/UnitRecords.h"
#include "fastindex/symbolize/ScopeTree.h"
#include "support/Hash.h"
#include "symbolize/CallChain.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex::codemap {
namespace {

class UnitWriter {
public:
  UnitWriter(const DwarfUnit &Unit, std::vector<LineTable::Span> Lines)
      : Unit(Unit), Tree(Unit.split()), Calls(Tree.callRanges()),
        Lines(std::move(Lines)) {}

  /// Ranges must come in order.
  void add(AddressRange Owned) {
    for (uint64_t Here = Owned.Low, End; Here < Owned.High; Here = End) {
      End = Owned.High;
      // Whether the range at hand holds Here. It ends the step, either way.
      auto Covers = [&](AddressRange Range) {
        End = std::min(End, Range.Low > Here ? Range.Low : Range.High);
        return Range.Low <= Here;
      };
      for (; NextCall < Calls.size() && Calls[NextCall].High <= Here;
           ++NextCall)
        KnownCall.reset();
      while (NextLine < Lines.size() && Lines[NextLine].Range.High <= Here)
        ++NextLine;
      Step Now;
      if (NextCall < Calls.size() && Covers(Calls[NextCall]))
        Now.Call = KnownCall ? *KnownCall
                             : KnownCall.emplace(callOf(Tree.callsAt(Here)));
      if (NextLine < Lines.size() && Covers(Lines[NextLine].Range)) {
        const LineTable::Span &Rows = Lines[NextLine];
        Now.Row = placeOf(Rows.Row);
        if (!Rows.Row.Line && Rows.WithLine.Line)
          Now.Earlier = placeOf(Rows.WithLine);
      }
      Steps.emplace_back(End - Here, Now);
      if (Steps.size() == StepsPerChunk || End == Owned.High)
        writeChunk(End);
    }
  }

  UnitRecords Made;

private:
  using DieKey = std::pair<const DwarfUnit *, uint64_t>;

  uint32_t offset() const { return Made.Records.size(); }
  void leb(uint64_t Value) {
    for (; Value >= 0x80; Value >>= 7)
      Made.Records.push_back(Value | 0x80);
    Made.Records.push_back(Value);
  }
  void place(const Place &At) {
    for (uint32_t Value : {At.File, At.Line, At.Column, At.Discriminator})
      leb(Value);
  }
  void string(const char *Text) {
    if (Text)
      Made.Strings.push_back(
          {offset(), CachedHashStringRef(Text, hash64(StringRef(Text)))});
    Made.Records.resize(offset() + sizeof(uint32_t));
  }

  uint32_t fileOf(const DwarfUnit &In, uint64_t Index) {
    const LineHeader *Header = In.lineHeader();
    if (!Header || !Header->file(Index))
      return 0;
    auto [Known, IsNew] = Files.try_emplace({&In, Index}, offset());
    if (IsNew) {
      for (PathStyle Style :
           {PathStyle::Absolute, PathStyle::Relative, PathStyle::BaseName})
        string(Made.Paths->emplace_back(In.filePath(Index, Style).value_or(""))
                   .c_str());
      string(Header->file(Index)->Source);
    }
    return Known->second;
  }

  Place placeOf(const LineRow &Row) {
    return {fileOf(Unit, Row.File), Row.Line, Row.Column, Row.Discriminator};
  }

  /// The DIE from which \p Call has all that describes its function.
  static Die describerOf(Die Call) {
    for (Attribute Own :
         {DW_AT_name, DW_AT_linkage_name, DW_AT_MIPS_linkage_name,
          DW_AT_decl_file, DW_AT_decl_line, DW_AT_specification,
          DW_AT_signature})
      if (Call.find(Own))
        return Call;
    Die Origin = Call.target(DW_AT_abstract_origin);
    return Origin ? Origin : Call;
  }

  uint32_t functionOf(Die Entry) {
    auto [Known, IsNew] =
        Functions.try_emplace({&Entry.unit(), Entry.offset()});
    if (!IsNew)
      return Known->second;
    auto [Home, Index] = declaredFileIndex(Entry);
    uint32_t File = Home ? fileOf(*Home, Index) : 0;
    Known->second = offset();
    string(Entry.name());
    string(Entry.linkageName());
    leb(File);
    leb(uint32_t(declaredLine(Entry)));
    return Known->second;
  }

  uint32_t callOf(ArrayRef<Die> Chain) {
    uint32_t Caller = 0;
    for (Die Call : reverse(Chain)) {
      auto [Known, IsNew] = Written.try_emplace({&Call.unit(), Call.offset()});
      if (IsNew)
        Known->second = writeCall(Call, Caller);
      Caller = Known->second;
    }
    return Caller;
  }

  uint32_t writeCall(Die Call, uint32_t Caller) {
    auto Number = [&](Attribute Name) { return Call.number(Name).value_or(0); };
    Place From;
    if (Caller)
      From = {fileOf(Call.unit(), Number(DW_AT_call_file)),
              uint32_t(Number(DW_AT_call_line)),
              uint32_t(Number(DW_AT_call_column)),
              uint32_t(Number(DW_AT_GNU_discriminator))};
    uint32_t Function = functionOf(describerOf(Call)), Start = offset();
    leb(Function);
    leb(Caller);
    std::optional<uint64_t> Low = Call.address(DW_AT_low_pc);
    leb(Low.has_value());
    if (Low)
      leb(*Low);
    place(From);
    return Start;
  }

  void writeStep(const Step &Old, const Step &New) {
    size_t ChangesAt = offset();
    Made.Records.push_back(0);
    auto Differs = [&](Change Which, uint32_t From, uint32_t To) {
      Made.Records[ChangesAt] |= From != To ? Which : 0;
      return From != To;
    };
    auto Write = [&](Change Which, uint32_t From, uint32_t To) {
      if (Differs(Which, From, To))
        leb(To);
    };
    Write(NewCall, Old.Call, New.Call);
    Write(NewFile, Old.Row.File, New.Row.File);
    if (uint8_t Digits[8]; Differs(NewLine, Old.Row.Line, New.Row.Line))
      append_range(
          Made.Records,
          ArrayRef(Digits, encodeSLEB128(int32_t(New.Row.Line - Old.Row.Line),
                                         Digits)));
    Write(NewColumn, Old.Row.Column, New.Row.Column);
    Write(NewDiscriminator, Old.Row.Discriminator, New.Row.Discriminator);
    if (Differs(HasEarlier, 0, New.Earlier.Line))
      place(New.Earlier);
  }

  void writeChunk(uint64_t End) {
    uint32_t Start = offset();
    Step Last;
    for (auto [Size, Now] : Steps) {
      End -= Size;
      leb(Size);
      writeStep(std::exchange(Last, Now), Now);
    }
    leb(0);
    Steps.clear();
    Made.Chunks.push_back(
        {ulittle64_t(End), ulittle32_t(0), ulittle32_t(Start)});
  }

  const DwarfUnit &Unit;
  const ScopeTree Tree;
  const std::vector<AddressRange> Calls;
  const std::vector<LineTable::Span> Lines;
  size_t NextCall = 0, NextLine = 0;
  /// The record for the range NextCall.
  std::optional<uint32_t> KnownCall;
  SmallVector<std::pair<uint64_t, Step>, StepsPerChunk> Steps;
  DenseMap<DieKey, uint32_t> Files, Functions, Written;
};

} // namespace

UnitRecords UnitRecords::of(const DwarfUnit &Unit,
                            ArrayRef<AddressRange> Owned) {
  std::vector<LineTable::Span> Lines;
  if (std::optional<LineTable> Table = Unit.readLineTable())
    Lines = Table->spans();
  UnitWriter Writer(Unit, std::move(Lines));
  for (AddressRange Range : Owned)
    Writer.add(Range);
  return std::move(Writer.Made);
}

} // namespace fastindex::codemap
