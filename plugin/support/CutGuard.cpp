#include "fastindex/support/CutGuard.h"
#include "llvm/Support/Process.h"
#include <atomic>
#include <csignal>
#include <mutex>
#include <sys/mman.h>

using namespace llvm;

namespace fastindex {

/// Never freed, so the handler can walk the list with no lock.
struct CutGuard::Slot {
  Slot *Next;
  std::atomic<uintptr_t> Begin = 0, End = 0;
  std::atomic<bool> Tripped = false;
  bool IsTaken = false;
};

/// Our handler is installed only while there is a guard.
struct GuardTable {
  static inline std::mutex Mutex;
  static inline std::atomic<CutGuard::Slot *> First = nullptr;
  static inline unsigned Taken = 0;
  static inline struct sigaction Before;
  static inline size_t PageSize;

  static void onBusError(int Signal, siginfo_t *Info, void *) {
    auto *At = static_cast<uint8_t *>(Info->si_addr);
    auto Address = reinterpret_cast<uintptr_t>(At);
    bool IsGuarded = false;
    for (CutGuard::Slot *Each = First; Each; Each = Each->Next)
      if (Info->si_code == BUS_ADRERR && Address >= Each->Begin &&
          Address < Each->End)
        IsGuarded = Each->Tripped = true;
    if (IsGuarded &&
        mmap(At - Address % PageSize, PageSize, PROT_READ,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
      return;
    // The host's handler gets it: a fault comes again by itself.
    sigaction(Signal, &Before, nullptr);
    if (Info->si_code <= 0)
      raise(Signal);
  }

  static void install() {
    PageSize = sys::Process::getPageSizeEstimate();
    struct sigaction Ours = {};
    Ours.sa_sigaction = onBusError;
    Ours.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGBUS, &Ours, &Before);
  }

  static void uninstall() {
    struct sigaction Now = {};
    sigaction(SIGBUS, nullptr, &Now);
    if (Now.sa_sigaction == onBusError)
      sigaction(SIGBUS, &Before, nullptr);
  }
};

CutGuard::CutGuard(Bytes Mapped)
    : CutGuard(reinterpret_cast<uintptr_t>(Mapped.begin()),
               reinterpret_cast<uintptr_t>(Mapped.end())) {}

CutGuard::CutGuard() : CutGuard(0, UINTPTR_MAX) {}

CutGuard::CutGuard(uintptr_t Begin, uintptr_t End) {
  static const int ForkHandlers = pthread_atfork(
      [] { GuardTable::Mutex.lock(); }, [] { GuardTable::Mutex.unlock(); },
      [] { GuardTable::Mutex.unlock(); });
  (void)ForkHandlers;
  std::lock_guard Lock(GuardTable::Mutex);
  for (Own = GuardTable::First; Own && Own->IsTaken;)
    Own = Own->Next;
  if (!Own)
    GuardTable::First = Own = new Slot{GuardTable::First};
  Own->IsTaken = true;
  Own->Tripped = false;
  Own->Begin = Begin;
  Own->End = End;
  if (GuardTable::Taken++ == 0)
    GuardTable::install();
}

CutGuard::~CutGuard() {
  std::lock_guard Lock(GuardTable::Mutex);
  Own->End = 0;
  Own->IsTaken = false;
  if (--GuardTable::Taken == 0)
    GuardTable::uninstall();
}

bool CutGuard::tripped() const { return Own->Tripped; }

} // namespace fastindex
