// xxHash's own XXH3 gives the same values as LLVM's, but is vectorised.

#ifndef FASTINDEX_PLUGIN_SUPPORT_HASH_H
#define FASTINDEX_PLUGIN_SUPPORT_HASH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace fastindex {

inline uint64_t hash64(llvm::StringRef Text) {
  return XXH3_64bits(Text.data(), Text.size());
}

inline uint64_t hash64(llvm::ArrayRef<uint8_t> Data) {
  return XXH3_64bits(Data.data(), Data.size());
}

inline std::array<uint8_t, 16> hash128(llvm::StringRef Data) {
  XXH128_canonical_t Canonical;
  XXH128_canonicalFromHash(&Canonical, XXH3_128bits(Data.data(), Data.size()));
  return std::to_array(Canonical.digest);
}

/// Of the bytes of an array.
template <class Range> std::array<uint8_t, 16> hash128Of(const Range &Items) {
  return hash128({reinterpret_cast<const char *>(Items.data()),
                  Items.size() * sizeof(*Items.data())});
}

} // namespace fastindex

#endif
