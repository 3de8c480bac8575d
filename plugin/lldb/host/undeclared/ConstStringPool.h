#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_CONSTSTRINGPOOL_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_CONSTSTRINGPOOL_H

#include "fastindex/support/Memory.h"
#include "fastindex/symbols/Symbol.h"
#include "lldb/host/abi/Memory.h"
#include <atomic>
#include <mutex>

namespace fastindex::plugin {

/// The pool behind `ConstString`: 256 `StringMap`s, each with a lock. Filling
/// it a map at a time is several times faster than the SB API, a name at a
/// time.
class ConstStringPool {
public:
  /// Finds it by the pointer that liblldb keeps, and proves its layout.
  llvm::Error find();

  /// On all threads. Null stays null.
  llvm::Error internAll(llvm::ArrayRef<symbols::Name> Texts,
                        llvm::MutableArrayRef<const char *> Pooled);
  uint64_t ownBytes() const { return OwnBytes; }

private:
  struct Item {
    const char *Data;
    uint32_t Size, Hash, Place;
  };

  llvm::Error internShard(unsigned Shard, llvm::ArrayRef<Item> Items,
                          llvm::MutableArrayRef<const char *> Pooled);
  llvm::Expected<uint8_t *> allocate(size_t Size);

  Word Address = 0;
  std::mutex Mutex;
  /// For our entries. LLDB never frees one, and neither must this be freed.
  Arena Storage;
  std::atomic<uint64_t> OwnBytes = 0;
};

} // namespace fastindex::plugin

#endif
