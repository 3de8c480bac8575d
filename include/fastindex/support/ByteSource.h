#ifndef FASTINDEX_SUPPORT_BYTESOURCE_H
#define FASTINDEX_SUPPORT_BYTESOURCE_H

#include "fastindex/support/Memory.h"

namespace fastindex {

/// Bytes that are fetched, and checked, as they are asked for. Thread-safe.
class ByteSource {
public:
  virtual ~ByteSource() = default;

  virtual uint64_t size() const = 0;
  /// Fills \p Into. The range must lie within the size.
  virtual llvm::Error read(uint64_t Offset,
                           llvm::MutableArrayRef<uint8_t> Into) const = 0;
};

} // namespace fastindex

#endif
