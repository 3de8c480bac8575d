// Like the forms, each entry that points into the shared file has a standard
// twin of its size.

#include "dwarf/Macros.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include <map>

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {
namespace {

/// An entry that ends with an offset.
struct Link {
  uint8_t Opcode;
  uint64_t Start, ValueAt;
  uint32_t Value;
};

void skipHeader(Cursor &In) {
  constexpr uint8_t WideOffsets = 1, HasLineTable = 2, HasOpcodeTable = 4;
  In.skip(2); // The version.
  uint8_t Flags = In.u8();
  if (Flags & WideOffsets)
    In.fail();
  if (Flags & HasLineTable)
    In.skip(4);
  for (uint8_t Left = Flags & HasOpcodeTable ? In.u8() : 0; Left; --Left) {
    In.u8();
    In.skip(In.uleb());
  }
}

/// Reads one list. Gives the offset of its terminator, or of what failed \p In.
uint64_t readList(Cursor &In, std::vector<Link> &Links) {
  uint64_t Start = In.offset();
  for (skipHeader(In); !In.failed();) {
    Start = In.offset();
    switch (uint8_t Opcode = In.u8()) {
    case 0:
      return Start;
    case DW_MACRO_define:
    case DW_MACRO_undef:
      In.uleb();
      In.cstring();
      break;
    case DW_MACRO_start_file:
    case DW_MACRO_define_strx:
    case DW_MACRO_undef_strx:
      In.uleb();
      In.uleb();
      break;
    case DW_MACRO_end_file:
      break;
    case DW_MACRO_define_strp:
    case DW_MACRO_undef_strp:
    case DW_MACRO_define_sup:
    case DW_MACRO_undef_sup:
      In.uleb();
      [[fallthrough]];
    case DW_MACRO_import:
    case DW_MACRO_import_sup:
      if (Link Found{Opcode, Start, In.offset(), In.u32()}; !In.failed())
        Links.push_back(Found);
      break;
    default:
      In.fail();
    }
  }
  return Start;
}

class MacroJoiner {
public:
  MacroJoiner(const Sections &Program, const Sections &Shared)
      : Shared(Shared), Budget(Shared[SectionKind::Macro].size()) {
    Result.Data = Program[SectionKind::Macro];
    for (Cursor In(Result.Data, 0, Program.LittleEndian); !In.atEnd();)
      readList(In, Pending);
    erase_if(Pending, [](const Link &Each) {
      return Each.Opcode < DW_MACRO_define_sup;
    });
    for (Link &Each : Pending)
      Each.Opcode -= DW_MACRO_define_sup - DW_MACRO_define_strp;
  }

  JoinedMacros run() {
    while (!Pending.empty()) {
      Link Next = Pending.back();
      Pending.pop_back();
      // A zero ends the list.
      uint8_t Opcode = resolve(Next) ? Next.Opcode : 0;
      Result.Data[Next.Start] = Opcode;
    }
    return std::move(Result);
  }

private:
  bool resolve(const Link &Each) {
    if (Each.Opcode == DW_MACRO_import) {
      std::optional<uint32_t> Moved = take(Each.Value);
      support::endian::write32(&Result.Data[Each.ValueAt], Moved.value_or(0),
                               Shared.LittleEndian ? endianness::little
                                                   : endianness::big);
      return Moved.has_value();
    }
    if (Each.Opcode >= DW_MACRO_define_sup ||
        Each.Value >= Shared[SectionKind::Str].size())
      return false;
    Result.Strings.push_back(Each.ValueAt);
    return true;
  }

  /// Appends a shared list, once. Gives its new offset.
  std::optional<uint32_t> take(uint32_t Offset) {
    auto [Known, IsNew] = Taken.try_emplace(Offset);
    if (!IsNew || !Budget)
      return Known->second;
    Bytes Section = Shared[SectionKind::Macro];
    Cursor In(Section, Offset, Shared.LittleEndian);
    size_t First = Pending.size(), Start = Result.Data.size();
    uint64_t Size = readList(In, Pending) - Offset;
    if (!Size)
      return std::nullopt;
    Budget -= std::min(Size, Budget);
    append_range(Result.Data, Section.slice(Offset, Size));
    Result.Data.push_back(0);
    for (Link &Each : drop_begin(Pending, First)) {
      Each.Start += Start - Offset;
      Each.ValueAt += Start - Offset;
    }
    return Known->second = Start;
  }

  const Sections &Shared;
  /// Only lists that overlap can take more than the section has.
  uint64_t Budget;
  /// Entries of the result that point into the shared file, with the opcodes
  /// that they have there.
  std::vector<Link> Pending;
  std::map<uint32_t, std::optional<uint32_t>> Taken;
  JoinedMacros Result;
};

} // namespace

JoinedMacros JoinedMacros::join(const Sections &Program,
                                const Sections &Shared) {
  return MacroJoiner(Program, Shared).run();
}

} // namespace fastindex
