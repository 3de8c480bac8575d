#include "symbolize/SymbolTable.h"
#include "symbolize/RadixSort.h"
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
template <class ELFT>
static Error readElf(const ELFFile<ELFT> &File, std::vector<Symbol> &Out) {
  typename ELFT::ShdrRange Headers;
  if (Error E = File.sections().moveInto(Headers))
    return E;
  auto OfType = [&](unsigned Type) {
    return find_if(Headers, [&](auto &Each) { return Each.sh_type == Type; });
  };
  auto *Table = OfType(ELF::SHT_SYMTAB);
  if (Table == Headers.end() || Table->sh_size <= sizeof(typename ELFT::Sym))
    Table = OfType(ELF::SHT_DYNSYM);
  if (Table == Headers.end())
    return Error::success();

  typename ELFT::SymRange Records;
  StringRef Names;
  ArrayRef<typename ELFT::Word> LongIndexes;
  if (Error E = File.symbols(Table).moveInto(Records))
    return E;
  if (Error E = File.getStringTableForSymtab(*Table).moveInto(Names))
    return E;
  if (auto *Long = OfType(ELF::SHT_SYMTAB_SHNDX); Long != Headers.end())
    if (Error E = File.getSHNDXTable(*Long).moveInto(LongIndexes))
      return E;

  unsigned Machine = File.getHeader().e_machine;
  const char *Source = "";
  Out.reserve(Records.size());
  for (auto [Index, Record] : enumerate(Records)) {
    if (Record.st_name >= Names.size())
      return createStringError("a name lies outside the string table");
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
    if (File.getHeader().e_type == ELF::ET_REL)
      Address += Headers[Home].sh_addr;
    Out.push_back({Address, Record.st_size, Name,
                   Record.getBinding() == ELF::STB_LOCAL ? Source : ""});
  }
  return Error::success();
}

/// Other formats have no sizes: a symbol reaches to the next in its section.
Error SymbolTable::readUnsized() {
  const ObjectFile &Object = File.object();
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
  return Error::success();
}

Expected<std::unique_ptr<SymbolTable>> SymbolTable::read(const Binary &From,
                                                         bool Untag) {
  auto Table = std::make_unique<SymbolTable>();
  Table->File = From;
  std::vector<Symbol> &All = Table->Symbols;
  auto Read = [&]() -> Error {
    if (const auto *Elf = dyn_cast<ELF64LEObjectFile>(&From.object()))
      return readElf(Elf->getELFFile(), All);
    if (const auto *Elf = dyn_cast<ELF32LEObjectFile>(&From.object()))
      return readElf(Elf->getELFFile(), All);
    if (const auto *Elf = dyn_cast<ELF64BEObjectFile>(&From.object()))
      return readElf(Elf->getELFFile(), All);
    if (const auto *Elf = dyn_cast<ELF32BEObjectFile>(&From.object()))
      return readElf(Elf->getELFFile(), All);
    return Table->readUnsized();
  };
  if (Error E = Read())
    return createStringError(From.path() +
                             ": symbol table: " + toString(std::move(E)));
  if (Untag)
    for (Symbol &Each : All)
      Each.Address = SignExtend64<56>(Each.Address);

  radixSort(All, [](const Symbol &Each) { return Each.Address; });
  // Of the symbols at one address, the largest stays, and of those the last.
  size_t Kept = 0;
  for (const Symbol &Each : All)
    if (!Kept || All[Kept - 1].Address != Each.Address)
      All[Kept++] = Each;
    else if (Each.Size >= All[Kept - 1].Size)
      All[Kept - 1] = Each;
  All.resize(Kept);
  return Table;
}

const Symbol *SymbolTable::find(uint64_t Address) const {
  auto After = partition_point(
      Symbols, [&](const Symbol &Each) { return Each.Address <= Address; });
  if (After == Symbols.begin())
    return nullptr;
  const Symbol &Last = After[-1];
  return !Last.Size || Address < Last.Address + Last.Size ? &Last : nullptr;
}

} // namespace fastindex
