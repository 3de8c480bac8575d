#ifndef FASTINDEX_PLUGIN_LLDB_HOST_STRINGPOOL_H
#define FASTINDEX_PLUGIN_LLDB_HOST_STRINGPOOL_H

#include "fastindex/support/Memory.h"
#include "fastindex/symbols/Symbol.h"
#include "lldb/host/VTable.h"
#include <atomic>
#include <mutex>

namespace fastindex::plugin {

/// The pool behind `ConstString`: 256 `StringMap`s, each with a lock. Filling
/// it a map at a time is several times faster than the SB API, a name at a
/// time.
class StringPool {
public:
  /// Finds it by the pointer that liblldb keeps, and proves its layout.
  llvm::Error find();

  llvm::Expected<std::vector<const char *>>
  internAll(llvm::ArrayRef<symbols::Name> Texts);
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
