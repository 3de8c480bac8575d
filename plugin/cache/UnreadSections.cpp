#include "cache/UnreadSections.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Object/ELFTypes.h"

using namespace llvm;
using Elf = object::ELF64LE;

namespace fastindex {

/// A smaller one is hashed in a few hundredths of a second.
static constexpr uint64_t MinSize = 256 << 20;

template <class T>
static std::vector<T> readArray(const FileIdentity &File, uint64_t Offset,
                                uint64_t Count) {
  constexpr uint64_t MaxCount = 1 << 20;
  std::vector<T> Items(Count > MaxCount ? 0 : Count);
  if (errorToBool(File.read(Offset, {reinterpret_cast<char *>(Items.data()),
                                     Items.size() * sizeof(T)})))
    Items.clear();
  return Items;
}

/// Reads copies, as the file may be cut meanwhile.
AddressRanges findUnreadSections(const FileIdentity &File) {
  if (File.Size < MinSize)
    return {};
  auto Headers = readArray<Elf::Ehdr>(File, 0, 1);
  if (Headers.empty())
    return {};
  const Elf::Ehdr &Head = Headers[0];
  if (!Head.checkMagic() || Head.getFileClass() != ELF::ELFCLASS64 ||
      Head.getDataEncoding() != ELF::ELFDATA2LSB ||
      Head.e_type == ELF::ET_REL || Head.e_shentsize != sizeof(Elf::Shdr))
    return {};
  auto Sections = readArray<Elf::Shdr>(File, Head.e_shoff, Head.e_shnum);
  if (Head.e_shstrndx >= Sections.size())
    return {};
  const Elf::Shdr &Strings = Sections[Head.e_shstrndx];
  auto Names = readArray<char>(File, Strings.sh_offset, Strings.sh_size);

  auto RangeOf = [&](uint64_t Offset, uint64_t Size) {
    return AddressRange(std::min(Offset, File.Size),
                        std::min(SaturatingAdd(Offset, Size), File.Size));
  };
  std::vector<AddressRange> Huge,
      Kept = {RangeOf(0, sizeof(Head)),
              RangeOf(Head.e_phoff, Head.e_phnum * sizeof(Elf::Phdr)),
              RangeOf(Head.e_shoff, Sections.size() * sizeof(Elf::Shdr))};
  for (const Elf::Shdr &Each : Sections) {
    if (Each.sh_type == ELF::SHT_NOBITS)
      continue;
    AddressRange Range = RangeOf(Each.sh_offset, Each.sh_size);
    StringRef Name = StringRef(Names.data(), Names.size())
                         .substr(Each.sh_name)
                         .split('\0')
                         .first;
    // On PowerPC64 a symbol's address is read from `.opd`.
    bool IsUnread = Each.sh_type == ELF::SHT_PROGBITS && !Name.empty() &&
                    !Name.contains("debug") && Name != ".opd";
    (IsUnread && Range.size() >= MinSize ? Huge : Kept).push_back(Range);
  }
  AddressRanges Unread;
  for (AddressRange Range : Huge)
    if (none_of(Kept, [&](auto Other) { return Other.intersects(Range); }))
      Unread.insert(Range);
  return Unread;
}

} // namespace fastindex
