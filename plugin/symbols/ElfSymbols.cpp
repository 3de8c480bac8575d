#include "fastindex/symbols/ElfSymbols.h"
#include "fastindex/dwarf/Cursor.h"
#include "support/Chunks.h"
#include "support/LargeVector.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace llvm::ELF;

namespace fastindex::symbols {
namespace {

bool is64(Bytes File) { return File[EI_CLASS] == ELFCLASS64; }

uint16_t machineOf(Bytes File) {
  return Cursor(File, offsetof(Elf64_Ehdr, e_machine), /*LittleEndian=*/true)
      .u16();
}

template <class Header, class SectionHeader>
SectionHeader headerOf(const ElfTable &Table) {
  uint64_t Headers =
      Cursor(Table.File, offsetof(Header, e_shoff), /*LittleEndian=*/true)
          .sized(sizeof(Header::e_shoff));
  SectionHeader Own{};
  copy(Cursor(Table.File, Headers + Table.Index * sizeof(Own),
              /*LittleEndian=*/true)
           .bytes(sizeof(Own)),
       reinterpret_cast<uint8_t *>(&Own));
  return Own;
}

Kind kindInSection(StringRef Name, Kind Otherwise) {
  return StringSwitch<Kind>(Name)
      .Cases({".text", ".init", ".fini", ".ctors", ".dtors"}, Kind::Code)
      .Cases({".data", ".data1", ".rodata", ".rodata1", ".bss"}, Kind::Data)
      .Default(Otherwise);
}

/// Reads one table, whose byte order is this machine's.
class TableReader {
public:
  TableReader(const ElfTable &Table, uint32_t FirstId)
      : Table(Table), FirstId(FirstId), Is64(is64(Table.File)),
        IsArm(machineOf(Table.File) == EM_AARCH64),
        EntrySize(Is64 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym)) {}

  size_t size() const { return Table.Entries.Data.size() / EntrySize; }

  Error check() const {
    return Is64 ? check(headerOf<Elf64_Ehdr, Elf64_Shdr>(Table))
                : check(headerOf<Elf32_Ehdr, Elf32_Shdr>(Table));
  }

  Error check(const auto &Header) const {
    if (Header.sh_entsize != EntrySize)
      return createStringError("its symbols have an unusual size");
    Bytes Strings = Table.Strings.Data;
    if (Header.sh_link != Table.StringsIndex || Strings.empty() ||
        Strings.back() != 0 || Strings.size() > UINT32_MAX)
      return createStringError("its string table is damaged");
    return Error::success();
  }

  bool makesSymbol(size_t Index, NameRules Rules) const {
    Elf64_Sym Entry = entry(Index);
    const char *Text = nameOf(Entry);
    if (Rules.DropsLabels && Text[0] == '.' && Text[1] == 'L')
      return false;
    return (Entry.getType() == STT_SECTION || *Text) && !isMapping(Index);
  }

  /// Such as `$x` or `$d.1`. LLDB accepts anything before the `$`.
  bool isMapping(size_t Index) const {
    if (!IsArm || entry(Index).getBinding() != STB_LOCAL)
      return false;
    const char *Mark = std::strchr(nameOf(entry(Index)), '$');
    return Mark && Mark[1] && (!Mark[2] || Mark[2] == '.');
  }

  Bytes bytesOf(size_t Index) const {
    return Table.Entries.Data.slice(Index * EntrySize, EntrySize);
  }

  void read(size_t Index, NameRules Rules, Symbol &Into, Name &Called) const {
    Elf64_Sym Entry = entry(Index);
    const ElfTable::Section *In = sectionOf(Entry);
    Into = {.Value = Entry.st_value - (In ? In->Origin : 0),
            .Size = Entry.st_size,
            .Id = uint32_t(FirstId + Index),
            .Section = In ? In->Number : Symbol::NoSection,
            .Flags = uint16_t(Entry.st_other << 8 | Entry.st_info),
            .Is = kindOf(Entry, In, Rules),
            .IsExternal = Entry.getBinding() == STB_GLOBAL,
            .IsWeak = Entry.getBinding() == STB_WEAK,
            .HasSize = Entry.st_size != 0 || Entry.getType() != STT_FUNC};
    Called = Name::ofSymbol(nameOf(Entry),
                            Into.Is == Kind::Code || Into.Is == Kind::Resolver,
                            Rules);
    if (IsArm && Rules.KnowsThunks && Into.Is == Kind::Code &&
        (Called.text().starts_with("__AArch64ADRPThunk_") ||
         Called.text().starts_with("__AArch64AbsLongThunk_"))) {
      Into.Is = Kind::Trampoline;
      Called.IsOfThunk = true;
    }
  }

private:
  Elf64_Sym entry(size_t Index) const {
    const uint8_t *At = Table.Entries.Data.data() + Index * EntrySize;
    Elf64_Sym Wide;
    if (Is64) {
      std::memcpy(&Wide, At, sizeof(Wide));
      return Wide;
    }
    Elf32_Sym Narrow;
    std::memcpy(&Narrow, At, sizeof(Narrow));
    return {Narrow.st_name,  Narrow.st_info,  Narrow.st_other,
            Narrow.st_shndx, Narrow.st_value, Narrow.st_size};
  }

  const char *nameOf(const Elf64_Sym &Entry) const {
    Bytes Strings = Table.Strings.Data;
    return Entry.st_name < Strings.size()
               ? reinterpret_cast<const char *>(&Strings[Entry.st_name])
               : "";
  }

  const ElfTable::Section *sectionOf(const Elf64_Sym &Entry) const {
    uint16_t Index = Entry.st_shndx;
    if (Index == SHN_ABS || Index == SHN_UNDEF ||
        Index >= Table.Sections.size() ||
        Table.Sections[Index].Number == Symbol::NoSection)
      return nullptr;
    return &Table.Sections[Index];
  }

  static Kind kindOf(const Elf64_Sym &Entry, const ElfTable::Section *In,
                     NameRules Rules) {
    if (Entry.st_shndx == SHN_UNDEF)
      return Kind::Undefined;
    if (Entry.getType() == STT_TLS && Rules.ThreadLocalIsData)
      return Kind::Data;
    switch (Entry.getType()) {
    case STT_OBJECT:
      return Kind::Data;
    case STT_FUNC:
      return Kind::Code;
    case STT_FILE:
      return Kind::SourceFile;
    case STT_GNU_IFUNC:
      return Kind::Resolver;
    default:
      if (Entry.st_shndx == SHN_ABS)
        return Kind::Absolute;
      if (!In || Entry.getType() == STT_SECTION)
        return Kind::Invalid;
      return kindInSection(In->Name, Rules.AllocatedIsData && In->IsAllocated
                                         ? Kind::Data
                                         : Kind::Invalid);
    }
  }

  const ElfTable &Table;
  uint32_t FirstId;
  bool Is64, IsArm;
  size_t EntrySize;
};

/// Some entries of a table, and the place of their symbols in the list.
struct Run {
  TableReader Reader;
  iota_range<size_t> Entries;
  size_t Count = 0, First = 0;
};

} // namespace

Error checkMachine(Bytes File) {
  if (!is_contained({EM_X86_64, EM_386, EM_AARCH64}, machineOf(File)) ||
      File[EI_DATA] != ELFDATA2LSB || endianness::native != endianness::little)
    return createStringError("it is not for x86 or arm64");
  return Error::success();
}

MappingSymbols mappingSymbolsOf(const ElfTable &Table) {
  TableReader Reader(Table, 0);
  if (machineOf(Table.File) != EM_AARCH64 || errorToBool(Reader.check()))
    return {};
  auto Entries = std::make_shared<std::vector<uint8_t>>();
  size_t Count = 0;
  for (size_t Index = 0; Index < Reader.size(); ++Index)
    if (Reader.isMapping(Index)) {
      append_range(*Entries, Reader.bytesOf(Index));
      ++Count;
    }
  return {{*Entries, Entries}, Count};
}

Expected<SymbolList> readSymbols(ArrayRef<ElfTable> Tables, NameRules Rules,
                                 size_t Spare) {
  SymbolList List;
  std::vector<Run> Runs;
  for (const ElfTable &Table : Tables) {
    if (Error E = checkMachine(Table.File))
      return E;
    TableReader Reader(Table, List.NextId);
    if (Error E = Reader.check())
      return E;
    Chunks Entries(Reader.size());
    for (size_t Chunk = 0; Chunk < Entries.count(); ++Chunk)
      Runs.push_back({Reader, Entries[Chunk]});
    List.NextId += Reader.size();
  }

  unsigned Workers = Chunks(List.NextId).workers();
  parallelFor(Runs.size(), Workers, [&](size_t I, unsigned) {
    Runs[I].Count = count_if(Runs[I].Entries, [&](size_t Entry) {
      return Runs[I].Reader.makesSymbol(Entry, Rules);
    });
  });
  size_t Total = 0;
  for (Run &Each : Runs)
    Each.First = std::exchange(Total, Total + Each.Count);
  reserveLarge(List.Symbols, Total + Spare);
  List.Symbols.resize(Total);
  List.Names = largeVector<Name>(Total);
  parallelFor(Runs.size(), Workers, [&](size_t I, unsigned) {
    const auto &[Reader, Entries, Count, First] = Runs[I];
    size_t Next = First;
    // The count is checked again, as the file may be rewritten meanwhile.
    for (size_t Entry : Entries)
      if (Next < First + Count && Reader.makesSymbol(Entry, Rules)) {
        Reader.read(Entry, Rules, List.Symbols[Next], List.Names[Next]);
        ++Next;
      }
  });
  return List;
}

} // namespace fastindex::symbols
