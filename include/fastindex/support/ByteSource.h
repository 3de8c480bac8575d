#ifndef FASTINDEX_SUPPORT_BYTESOURCE_H
#define FASTINDEX_SUPPORT_BYTESOURCE_H

#include "fastindex/support/Memory.h"

namespace fastindex {

/// Bytes that are fetched, and checked, as they are asked for. Thread-safe.
class ByteSource {
public:
  virtual ~ByteSource() = default;

  virtual uint64_t size() const = 0;
  /// The range must lie within the size. The bytes last as long as this object.
  virtual llvm::Expected<Bytes> read(uint64_t Offset, uint64_t Size) const = 0;
};

} // namespace fastindex

#endif
