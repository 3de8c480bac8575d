#include "symbolize/SymbolTable.h"
#include "support/RadixSort.h"
#include "symbolize/OnDemand.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Object/COFF.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Object/SymbolSize.h"

using namespace llvm;
using namespace llvm::object;

namespace fastindex {

using Symbol = SymbolTable::Symbol;

/// Whether a symbol only tells a disassembler what kind of bytes follow.
static bool isMarker(unsigned Machine, const char *Name) {
  auto Is = [&](StringRef Kinds) {
    return Name[0] == '$' && Kinds.contains(Name[1]);
  };
  switch (Machine) {
  case ELF::EM_AARCH64:
    return Is("dx");
  case ELF::EM_ARM:
    return Is("adt") || !Name[0];
  case ELF::EM_CSKY:
    return Is("dt");
  case ELF::EM_RISCV:
    return Is("dx") || StringRef(Name) == ".L0 ";
  default:
    return false;
  }
}

/// Reads the records in place, several times faster than through SymbolRef.
template <class ElfFile> Error SymbolTable::openElf(const ElfFile &Elf) {
  typename ElfFile::Elf_Shdr_Range Headers;
  if (Error E = Elf.sections().moveInto(Headers))
    return E;
  auto OfType = [&](unsigned Type) {
    return find_if(Headers, [&](auto &Each) { return Each.sh_type == Type; });
  };
  auto *Table = OfType(ELF::SHT_SYMTAB);
  if (Table == Headers.end() ||
      Table->sh_size <= sizeof(typename ElfFile::Elf_Sym))
    Table = OfType(ELF::SHT_DYNSYM);
  if (Table == Headers.end())
    return Error::success();

  typename ElfFile::Elf_Sym_Range Records;
  StringRef Names;
  ArrayRef<typename ElfFile::Elf_Word> LongIndexes;
  if (Error E = Elf.symbols(Table).moveInto(Records))
    return E;
  if (Error E = Elf.getStringTableForSymtab(*Table).moveInto(Names))
    return E;
  if (auto *Long = OfType(ELF::SHT_SYMTAB_SHNDX); Long != Headers.end())
    if (Error E = Elf.getSHNDXTable(*Long).moveInto(LongIndexes))
      return E;

  unsigned Machine = Elf.getHeader().e_machine;
  bool Relocatable = Elf.getHeader().e_type == ELF::ET_REL;
  // On big-endian PowerPC64, a function's symbol names its descriptor.
  Bytes Descriptors;
  uint64_t DescriptorsAt = 0;
  if (File.object().getArch() == Triple::ppc64)
    for (SectionRef Each : File.object().sections())
      if (expectedToOptional(Each.getName()) == ".opd") {
        Descriptors = File.section(".opd");
        DescriptorsAt = Each.getAddress();
      }
  NumRecords = Records.size();
  ReadRecords = [=](Visitor Visit) {
    const char *Source = "";
    for (auto [Index, Record] : enumerate(Records)) {
      if (Record.st_name >= Names.size())
        continue;
      const char *Name = Names.data() + Record.st_name;
      unsigned Type = Record.getType();
      size_t Home = Record.st_shndx;
      if (Home >= ELF::SHN_LORESERVE)
        Home = Home == ELF::SHN_XINDEX && Index < LongIndexes.size()
                   ? size_t(LongIndexes[Index])
                   : 0;
      if (Type == ELF::STT_FILE)
        Source = Name;
      if (!Home || Home >= Headers.size() ||
          !(Headers[Home].sh_flags & ELF::SHF_ALLOC) ||
          (Type > ELF::STT_FUNC && Type != ELF::STT_GNU_IFUNC) ||
          isMarker(Machine, Name))
        continue;
      uint64_t Address = Record.st_value;
      // The lowest bit selects Thumb or microMIPS.
      if (Type == ELF::STT_FUNC &&
          (Machine == ELF::EM_ARM || Machine == ELF::EM_MIPS))
        Address &= ~uint64_t(1);
      if (Relocatable)
        Address += Headers[Home].sh_addr;
      if (Cursor In(Descriptors, Address - DescriptorsAt,
                    /*LittleEndian=*/false);
          In.has(8))
        Address = In.u64();
      Visit({Address, Record.st_size, Name,
             Record.getBinding() == ELF::STB_LOCAL ? Source : ""});
    }
  };
  return Error::success();
}

Error SymbolTable::addExports(std::vector<Symbol> &Symbols) {
  const auto *Image = dyn_cast<COFFObjectFile>(&File.object());
  if (!Image)
    return Error::success();
  for (const ExportDirectoryEntryRef &Each : Image->export_directories()) {
    StringRef Name;
    uint32_t Offset = 0;
    if (Error E =
            joinErrors(Each.getSymbolName(Name), Each.getExportRVA(Offset)))
      return E;
    Symbols.push_back({Image->getImageBase() + Offset, 0,
                       CopiedNames.emplace_back(Name).c_str(), ""});
  }
  return Error::success();
}

/// Other formats have no sizes: a symbol reaches to the next in its section.
Error SymbolTable::openUnsized() {
  const ObjectFile &Object = File.object();
  std::vector<Symbol> Symbols;
  for (auto [Each, Size] : computeSymbolSizes(Object)) {
    auto Home = expectedToOptional(Each.getSection());
    auto Type = expectedToOptional(Each.getType());
    if (!Home || *Home == Object.section_end() ||
        (Type != SymbolRef::ST_Function && Type != SymbolRef::ST_Data))
      continue;
    StringRef Name;
    uint64_t Address = 0;
    if (Error E = joinErrors(Each.getName().moveInto(Name),
                             Each.getAddress().moveInto(Address)))
      return E;
    if (Object.isMachO())
      Name.consume_front("_");
    Symbols.push_back(
        {Address, Size, CopiedNames.emplace_back(Name).c_str(), ""});
  }
  if (Error E = Symbols.empty() ? addExports(Symbols) : Error::success())
    return E;
  NumRecords = Symbols.size();
  ReadRecords = [All = std::move(Symbols)](Visitor Visit) {
    for_each(All, Visit);
  };
  return Error::success();
}

Expected<std::unique_ptr<SymbolTable>>
SymbolTable::open(const Binary &From, bool Untag, Counters &Counts) {
  auto Table = std::make_unique<SymbolTable>();
  Table->File = From;
  Table->Untag = Untag;
  Table->Counts = &Counts;
  if (Error E = TypeSwitch<const ObjectFile *, Error>(&From.object())
                    .Case<ELF64LEObjectFile, ELF32LEObjectFile,
                          ELF64BEObjectFile, ELF32BEObjectFile>([&](auto *Elf) {
                      return Table->openElf(Elf->getELFFile());
                    })
                    .Default([&](auto *) { return Table->openUnsized(); }))
    return createStringError(From.path() +
                             ": symbol table: " + toString(std::move(E)));
  return Table;
}

void SymbolTable::forEach(Visitor Visit) const {
  ReadRecords([&](Symbol Each) {
    if (Untag)
      Each.Address = SignExtend64<56>(Each.Address);
    Visit(Each);
  });
}

/// Of the symbols at one address, the largest counts, and of those the last.
static bool supersedes(const Symbol &Later, const Symbol &Earlier) {
  return std::tie(Later.Address, Later.Size) >=
         std::tie(Earlier.Address, Earlier.Size);
}

ArrayRef<Symbol> SymbolTable::sorted() const {
  return ensure(Sorted, [&] {
    ++Counts->SymbolSorts;
    Passes = MaxPasses;
    std::vector<Symbol> All;
    All.reserve(NumRecords);
    forEach([&](Symbol Each) { All.push_back(Each); });
    radixSort(All, [](const Symbol &Each) { return Each.Address; });
    size_t Kept = 0;
    for (const Symbol &Each : All)
      if (!Kept || All[Kept - 1].Address != Each.Address)
        All[Kept++] = Each;
      else if (supersedes(Each, All[Kept - 1]))
        All[Kept - 1] = Each;
    All.resize(Kept);
    return All;
  });
}

std::optional<Symbol> SymbolTable::find(uint64_t Address) const {
  std::optional<Symbol> Last;
  if (Passes < MaxPasses && Passes++ < MaxPasses) {
    forEach([&](Symbol Each) {
      if (Each.Address <= Address && (!Last || supersedes(Each, *Last)))
        Last = Each;
    });
  } else {
    ArrayRef<Symbol> All = sorted();
    const Symbol *After = partition_point(
        All, [&](const Symbol &Each) { return Each.Address <= Address; });
    if (After != All.begin())
      Last = After[-1];
  }
  if (Last && Last->Size && Address >= Last->Address + Last->Size)
    return std::nullopt;
  return Last;
}

} // namespace fastindex
