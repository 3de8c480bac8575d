#ifndef FASTINDEX_PLUGIN_CACHE_HASHER_H
#define FASTINDEX_PLUGIN_CACHE_HASHER_H

#include "support/Hash.h"
#include "llvm/Support/EndianStream.h"

namespace fastindex {

/// Collects numbers and bytes, to hash them alike on every machine.
struct Hasher {
  void number(uint64_t Value) {
    llvm::raw_string_ostream Out(Data);
    llvm::support::endian::write(Out, Value, llvm::endianness::little);
  }
  void bytes(llvm::StringRef More) { Data += More; }
  std::array<uint8_t, 16> digest() const { return hash128(Data); }

  std::string Data;
};

} // namespace fastindex

#endif
