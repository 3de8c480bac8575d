#ifndef FASTINDEX_SUPPORT_CUTGUARD_H
#define FASTINDEX_SUPPORT_CUTGUARD_H

#include "fastindex/support/Memory.h"

namespace fastindex {

/// Reading a mapped file that was cut short raises SIGBUS. While a guard lives,
/// such a read gives zeros instead. It is for work that goes on while the host
/// is idle, when nothing would have touched the file.
class CutGuard {
public:
  explicit CutGuard(Bytes Mapped);
  /// For every mapping of the process, where they are not known beforehand.
  CutGuard();
  ~CutGuard();
  CutGuard(const CutGuard &) = delete;
  CutGuard &operator=(const CutGuard &) = delete;

  /// Zeros were read, so the work's result is void.
  bool tripped() const;

private:
  CutGuard(uintptr_t Begin, uintptr_t End);

  struct Slot;
  friend struct GuardTable;
  Slot *Own;
};

} // namespace fastindex

#endif
