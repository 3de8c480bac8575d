#include "fastindex/symbols/FileSymbols.h"
#include "fastindex/dwarf/DebugData.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELFObjectFile.h"

using namespace llvm;
using namespace llvm::object;

namespace fastindex::symbols {

template <class ELFT>
static Error addTable(const Binary &File, unsigned Type,
                      std::vector<ElfTable> &Tables) {
  const auto *Object = dyn_cast<ELFObjectFile<ELFT>>(&File.object());
  if (!Object)
    return Error::success();
  const ELFFile<ELFT> &Elf = Object->getELFFile();
  typename ELFT::ShdrRange Headers;
  if (Error E = Elf.sections().moveInto(Headers))
    return E;
  auto Own = find_if(Headers, [&](auto &H) { return H.sh_type == Type; });
  if (Own == Headers.end())
    return Error::success();
  auto Owner = std::make_shared<Binary>(File);
  ElfTable Table{File.content(),
                 uint32_t(Own - Headers.begin()),
                 {{}, Owner},
                 {{}, Owner}};
  StringRef Strings;
  if (Error E = Elf.getSectionContents(*Own).moveInto(Table.Entries.Data))
    return E;
  if (Error E = Elf.getStringTableForSymtab(*Own).moveInto(Strings))
    return E;
  Table.StringsIndex = Own->sh_link;
  Table.Strings.Data = arrayRefFromStringRef(Strings);
  for (auto [Number, Header] : enumerate(Headers))
    Table.Sections.push_back(
        {uint32_t(Number), Header.sh_addr,
         expectedToOptional(Elf.getSectionName(Header)).value_or("")});
  Tables.push_back(std::move(Table));
  return Error::success();
}

Expected<std::vector<ElfTable>> findSymbolTables(const Binary &Program,
                                                 const Binary &Debug) {
  std::vector<ElfTable> Tables;
  auto Add = [&](const Binary &File, unsigned Type) {
    return joinErrors(addTable<ELF64LE>(File, Type, Tables),
                      addTable<ELF32LE>(File, Type, Tables));
  };
  std::optional<Binary> Embedded;
  if (Error E = openDebugData(Program).moveInto(Embedded))
    return E;
  // Each of these replaces the `.symtab` of the next.
  bool IsSeparate = Debug.content().data() != Program.content().data();
  for (const Binary *File :
       std::array<const Binary *, 3>{IsSeparate ? &Debug : nullptr,
                                     Embedded ? &*Embedded : nullptr, &Program})
    if (File && Tables.empty())
      if (Error E = Add(*File, ELF::SHT_SYMTAB))
        return E;
  if (Tables.empty() || Embedded)
    if (Error E = Add(Program, ELF::SHT_DYNSYM))
      return E;
  return Tables;
}

} // namespace fastindex::symbols
