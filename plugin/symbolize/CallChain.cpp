#include "symbolize/CallChain.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

uint64_t declaredLine(Die Entry) {
  return Entry.holderOf(DW_AT_decl_line).number(DW_AT_decl_line).value_or(0);
}

std::pair<const DwarfUnit *, uint64_t> declaredFileIndex(Die Entry) {
  Die Holder = Entry.holderOf(DW_AT_decl_file);
  std::optional<FormValue> Index = Holder.find(DW_AT_decl_file);
  if (!Index)
    return {};
  return {&Holder.unit(), Index->Number};
}

std::string declaredFile(Die Entry, PathStyle Style) {
  auto [Home, Index] = declaredFileIndex(Entry);
  return Home ? Home->filePath(Index, Style).value_or("") : "";
}

static void addLine(const DwarfUnit &Unit, uint64_t Address, uint64_t Section,
                    const SymbolizeOptions &Options, Frame &To) {
  const LineTable *Table = Unit.lineTable();
  std::optional<LineRow> Row =
      Table ? Table->find(Address, Section) : std::nullopt;
  if (!Row)
    return;
  if (Options.SkipLineZero && Row->Line == 0) {
    LineRow Earlier =
        Table->find(Address, Section, /*SkipLineZero=*/true).value_or(*Row);
    To.Approximate = Earlier.Line != 0;
    if (To.Approximate)
      Row = Earlier;
  }
  To.File = Unit.filePath(Row->File, Options.Paths);
  if (!To.File)
    return;
  To.Line = Row->Line;
  To.Column = Row->Column;
  To.Discriminator = Row->Discriminator;
  To.Source = Unit.lineHeader()->file(Row->File)->Source;
}

RawChain chainFromDwarf(const DwarfUnit &Unit, ArrayRef<Die> Calls,
                        uint64_t Address, uint64_t Section, size_t MaxFrames,
                        const SymbolizeOptions &Options) {
  RawChain Chain{/*IsInUnit=*/true};
  Chain.Frames.resize(std::max<size_t>(std::min(Calls.size(), MaxFrames), 1));
  Chain.IsCut = Chain.Frames.size() < Calls.size();
  for (auto [Function, Each] : zip(Calls, Chain.Frames)) {
    const char *Name =
        Options.Names == NameStyle::Linkage ? Function.linkageName() : nullptr;
    Chain.Names.push_back(
        Name || Options.Names == NameStyle::None ? Name : Function.name());
    Each.StartAddress = Function.address(DW_AT_low_pc);
    if (Options.Declarations) {
      Each.StartFile = declaredFile(Function, Options.Paths);
      Each.StartLine = declaredLine(Function);
    }
  }
  addLine(Unit, Address, Section, Options, Chain.Frames.front());
  for (auto [Callee, Caller] : zip(Calls, drop_begin(Chain.Frames))) {
    Caller.File = Callee.unit().filePath(
        Callee.number(DW_AT_call_file).value_or(0), Options.Paths);
    Caller.Line = Callee.number(DW_AT_call_line).value_or(0);
    Caller.Column = Callee.number(DW_AT_call_column).value_or(0);
    Caller.Discriminator = Callee.number(DW_AT_GNU_discriminator).value_or(0);
  }
  return Chain;
}

} // namespace fastindex
