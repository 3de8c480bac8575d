#include "lldb/host/access/StandardLibrary.h"
#include "lldb/host/access/Inside.h"
#include <shared_mutex>

namespace fastindex::plugin::access {

void release(Kept *Reference) { delete Reference; }

const void *pointee(const Kept *Reference) {
  return Reference ? Reference->Pointer.get() : nullptr;
}

ExclusiveLock::ExclusiveLock(Word Mutex) : Mutex(Mutex) {
  asPointer<std::shared_mutex>(Mutex)->lock();
}

ExclusiveLock::~ExclusiveLock() {
  asPointer<std::shared_mutex>(Mutex)->unlock();
}

void addWeakOwners(const lldb::SectionSP &Object, int More) {
#ifdef _LIBCPP_VERSION
  std::atomic_ref(Object.__cntrl_->__shared_weak_owners_) += More;
#else
  std::atomic_ref(Object._M_refcount._M_pi->_M_weak_count) += More;
#endif
}

void sortByKey(llvm::MutableArrayRef<lines::SortItem> Items) {
  llvm::sort(Items, [](const lines::SortItem &A, const lines::SortItem &B) {
    return A.Key < B.Key;
  });
}

} // namespace fastindex::plugin::access
