#include "lldb/host/VTable.h"
#include "cache/Descriptor.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"
#include <atomic>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>

using namespace llvm;

namespace fastindex::plugin {
namespace {

struct Range {
  Word Begin = 0, End = 0;
  bool contains(Word Address) const {
    return Address >= Begin && Address < End;
  }
  MutableArrayRef<Word> words() const {
    return {asPointer<Word>(alignTo(Begin, sizeof(Word))),
            asPointer<Word>(alignDown(End, sizeof(Word)))};
  }
};

struct Library {
  Word Probe;
  /// Vtables and RTTI lie in the part that is read-only after relocation.
  Range Relro;
  Range Zeroed;
  std::vector<Range> ReadOnly, Code;
};

int findLibrary(dl_phdr_info *Info, size_t, void *Context) {
  auto &Result = *static_cast<Library *>(Context);
  Library Found{Result.Probe};
  bool IsIt = false;
  for (const ElfW(Phdr) &Segment :
       ArrayRef(Info->dlpi_phdr, Info->dlpi_phnum)) {
    Word Begin = Info->dlpi_addr + Segment.p_vaddr;
    Range Span{Begin, Begin + Segment.p_memsz};
    if (Segment.p_type == PT_GNU_RELRO)
      Found.Relro = Span;
    if (Segment.p_type != PT_LOAD)
      continue;
    IsIt |= Span.contains(Result.Probe);
    if (Segment.p_memsz - Segment.p_filesz >
        Found.Zeroed.End - Found.Zeroed.Begin)
      Found.Zeroed = {Begin + Segment.p_filesz, Span.End};
    if (Segment.p_flags & PF_X)
      Found.Code.push_back(Span);
    if (Segment.p_flags & PF_R && !(Segment.p_flags & PF_W))
      Found.ReadOnly.push_back(Span);
  }
  if (IsIt)
    Result = Found;
  return IsIt;
}

/// The text at \p Address, as far as it is surely readable.
StringRef textAt(const Library &Lldb, Word Address) {
  for (Range Span : Lldb.ReadOnly)
    if (Span.contains(Address))
      return {asPointer<char>(Address), Span.End - Address};
  return "";
}

} // namespace

bool isReadable(const void *Address, size_t Size) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC | O_NONBLOCK) != 0)
    return false;
  Descriptor Reader(Ends[0]), Writer(Ends[1]);
  return write(Writer.get(), Address, Size) == ssize_t(Size);
}

ArrayRef<Word> zeroedDataOf(const void *InLibrary) {
  Library Found{asWord(InLibrary)};
  dl_iterate_phdr(findLibrary, &Found);
  return Found.Zeroed.words();
}

VTable VTable::exported(const char *Symbol, size_t Size) {
  VTable Table;
  if (auto *Words = static_cast<Word *>(dlsym(RTLD_DEFAULT, Symbol))) {
    Table.Slots = Words + HeaderWords;
    Table.Copy.assign(Words, Table.Slots + Size);
  }
  return Table;
}

std::vector<VTable> VTable::find(const void *InLibrary,
                                 ArrayRef<StringRef> Classes) {
  Library Lldb{asWord(InLibrary)};
  dl_iterate_phdr(findLibrary, &Lldb);
  MutableArrayRef<Word> Words = Lldb.Relro.words();
  auto IsCode = [&](Word Address) {
    return any_of(Lldb.Code,
                  [&](Range Span) { return Span.contains(Address); });
  };

  // A primary vtable is 0, the RTTI, then code. The RTTI's second word is its
  // name.
  std::vector<VTable> Tables(Classes.size());
  for (size_t I = 0; I + HeaderWords < Words.size(); ++I) {
    Word Rtti = Words[I + 1];
    if (Words[I] != 0 || Rtti % sizeof(Word) || !Lldb.Relro.contains(Rtti) ||
        !Lldb.Relro.contains(Rtti + sizeof(Word)) ||
        !IsCode(Words[I + HeaderWords]))
      continue;
    StringRef Name = textAt(Lldb, asPointer<Word>(Rtti)[1]);
    for (auto [Class, Table] : zip(Classes, Tables)) {
      if (!Name.starts_with(Class) ||
          Name.substr(Class.size(), 1) != StringRef("", 1))
        continue;
      Table.Slots = Table.Copy.empty() ? &Words[I + HeaderWords] : nullptr;
      size_t Count =
          Words.drop_front(I + HeaderWords).take_while(IsCode).size();
      Table.Copy = Words.slice(I, HeaderWords + Count).vec();
    }
  }
  return Tables;
}

Error VTable::replace(unsigned Slot, Word Function) const {
  size_t PageSize = sys::Process::getPageSizeEstimate();
  void *Page = asPointer<void>(alignDown(asWord(&Slots[Slot]), PageSize));
  if (mprotect(Page, PageSize, PROT_READ | PROT_WRITE) != 0)
    return createStringError("cannot write a vtable: " +
                             errnoAsErrorCode().message());
  // Another thread may be calling through the slot.
  std::atomic_ref(Slots[Slot]).store(Function);
  mprotect(Page, PageSize, PROT_READ);
  return Error::success();
}

} // namespace fastindex::plugin
