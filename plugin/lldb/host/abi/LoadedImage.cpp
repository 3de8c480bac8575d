#include "lldb/host/abi/LoadedImage.h"
#include "lldb/API/SBDebugger.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>

using namespace llvm;

namespace fastindex::plugin {

/// Of the library that has \p Address.
static dl_phdr_info headersOf(Word Address) {
  dl_phdr_info Found{.dlpi_addr = Address};
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *Into) -> int {
        auto &Found = *static_cast<dl_phdr_info *>(Into);
        for (const auto &Each : ArrayRef(Info->dlpi_phdr, Info->dlpi_phnum))
          if (Each.p_type == PT_LOAD &&
              Found.dlpi_addr - Info->dlpi_addr - Each.p_vaddr < Each.p_memsz) {
            Found = *Info;
            return true;
          }
        return false;
      },
      &Found);
  return Found;
}

LoadedImage::LoadedImage(Word Address) {
  dl_phdr_info Info = headersOf(Address);
  Handle = dlopen(Info.dlpi_name, RTLD_LAZY | RTLD_NOLOAD);
  size_t PageSize = sys::Process::getPageSizeEstimate();
  for (const ElfW(Phdr) &Each : ArrayRef(Info.dlpi_phdr, Info.dlpi_phnum)) {
    Word Begin = Info.dlpi_addr + Each.p_vaddr, End = Begin + Each.p_memsz;
    // The loader leaves a last page writable if it is shared with live data.
    if (Each.p_type == PT_GNU_RELRO)
      Segments.insert(Segments.begin(),
                      {Begin, alignDown(End, PageSize), PROT_READ});
    if (Each.p_type != PT_LOAD)
      continue;
    Segments.push_back({Begin, End,
                        (Each.p_flags & PF_R ? PROT_READ : 0) |
                            (Each.p_flags & PF_W ? PROT_WRITE : 0) |
                            (Each.p_flags & PF_X ? PROT_EXEC : 0)});
    if (Each.p_flags & PF_W)
      Data.emplace_back(asPointer<Word>(alignDown(Begin, sizeof(Word))),
                        Each.p_filesz / sizeof(Word));
    Word Zeros = alignTo(Begin + Each.p_filesz, sizeof(Word));
    if (Zeros < End && (End - Zeros) / sizeof(Word) > Zeroed.size())
      Zeroed = {asPointer<Word>(Zeros), (End - Zeros) / sizeof(Word)};
  }
}

const LoadedImage &LoadedImage::lldb() {
  static const LoadedImage &Only =
      *new LoadedImage(asWord(&lldb::SBDebugger::GetVersionString));
  return Only;
}

const LoadedImage::Segment *LoadedImage::find(Word Address) const {
  for (const Segment &Each : Segments)
    if (Address >= Each.Begin && Address < Each.End)
      return &Each;
  return nullptr;
}

int LoadedImage::protectionAt(Word Address) const {
  const Segment *In = find(Address);
  return In ? In->Protection : PROT_NONE;
}

bool LoadedImage::isCode(Word Address) const {
  return protectionAt(Address) & PROT_EXEC;
}

bool LoadedImage::mayBeObject(Word Address) const {
  return Address >> 16 && !(Address >> 56) && Address % sizeof(Word) == 0 &&
         !contains(Address);
}

SmallVector<Word, 0> LoadedImage::globalPointers() const {
  SmallVector<Word, 0> Pointers;
  for (Word Each : Zeroed)
    if (Each % alignof(std::max_align_t) == 0 && mayBeObject(Each))
      Pointers.push_back(Each);
  sort(Pointers);
  Pointers.erase(unique(Pointers), Pointers.end());
  return Pointers;
}

SmallVector<Word> LoadedImage::placesOf(Word Value) const {
  SmallVector<Word> Places;
  for (ArrayRef<Word> Words : Data)
    for (const Word &Each : Words)
      if (Each == Value)
        Places.push_back(asWord(&Each));
  return Places;
}

ArrayRef<Word> LoadedImage::methodsBehind(Word Vptr) const {
  auto IsData = [&](const Word *At) {
    return protectionAt(asWord(At)) & PROT_READ && !isCode(asWord(At));
  };
  // Before the methods come the offset to the top, and the RTTI or null.
  const Word *First = asPointer<Word>(Vptr), *End = First;
  if (Vptr % sizeof(Word) || !IsData(First) || !IsData(First - 2) ||
      First[-2] != 0)
    return {};
  // A slot may hold a thunk of ours.
  static const LoadedImage &Core = *new LoadedImage(asWord(&headersOf));
  while (IsData(End) && (isCode(*End) || Core.isCode(*End)))
    ++End;
  return {First, End};
}

} // namespace fastindex::plugin
