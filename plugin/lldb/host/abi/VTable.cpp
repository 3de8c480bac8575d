#include "lldb/host/abi/VTable.h"
#include "lldb/host/abi/LoadedImage.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"
#include <atomic>
#include <sys/mman.h>

using namespace llvm;

namespace fastindex::plugin {

VTable::VTable(Word Vptr) {
  ArrayRef<Word> Methods = LoadedImage::lldb().methodsBehind(Vptr);
  if (Methods.empty())
    return;
  Slots = asPointer<Word>(Vptr);
  Copy.assign(Methods.begin() - HeaderWords, Methods.end());
}

Error VTable::replace(unsigned Slot, Word Function) const {
  Word Address = asWord(&Slots[Slot]);
  // Without RELRO the page holds live data, and must stay writable.
  int Protection = LoadedImage::lldb().protectionAt(Address);
  size_t PageSize = sys::Process::getPageSizeEstimate();
  void *Page = asPointer<void>(alignDown(Address, PageSize));
  if (mprotect(Page, PageSize, Protection | PROT_WRITE) != 0)
    return createStringError("cannot write a vtable: " +
                             errnoAsErrorCode().message());
  // Another thread may be calling through the slot.
  std::atomic_ref(Slots[Slot]).store(Function);
  mprotect(Page, PageSize, Protection);
  return Error::success();
}

} // namespace fastindex::plugin
