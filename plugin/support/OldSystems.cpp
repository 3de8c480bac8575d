// Our own copies of the two functions that we and LLVM would otherwise import
// in versions which RHEL 9 lacks. They are linked into each program and module,
// and are hidden there.

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <sys/random.h>

namespace fastindex {

/// `std::condition_variable::wait`, which is GLIBCXX_3.4.30.
void waitOn(
    std::condition_variable &Condition,
    std::unique_lock<std::mutex>
        &Lock) asm("_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE");

void waitOn(std::condition_variable &Condition,
            std::unique_lock<std::mutex> &Lock) {
  pthread_cond_wait(Condition.native_handle(), Lock.mutex()->native_handle());
}

/// `arc4random`, which is GLIBC_2.36. LLVM names temporary files with it, and
/// tries again if one exists.
uint32_t randomWord() asm("arc4random");

uint32_t randomWord() {
  uint32_t Word = 0;
  if (getrandom(&Word, sizeof(Word), GRND_NONBLOCK) != sizeof(Word))
    Word = std::chrono::steady_clock::now().time_since_epoch().count();
  return Word;
}

} // namespace fastindex
