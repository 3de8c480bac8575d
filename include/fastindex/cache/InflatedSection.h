// LLDB reads a section anywhere and at any time, so it must have all of it in
// memory. A deflate stream is inflated on one core, at under 1 GB/s. A copy in
// the cache is read and checked several times as fast, and on all cores.
//
// The file has the frame of plugin/cache/Container.h, with no manifest:
//
//   "FASTSECT"
//   u8[16]     the key: the program's fingerprint, and where the section is
//   u8[16]     the hash of the program's content
//   u64        the size of the section, little-endian

#ifndef FASTINDEX_CACHE_INFLATEDSECTION_H
#define FASTINDEX_CACHE_INFLATEDSECTION_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/cache/FileIdentity.h"
#include "fastindex/dwarf/Inflate.h"
#include "fastindex/support/Settings.h"
#include <atomic>
#include <mutex>

namespace fastindex {

/// The content of a compressed section: from the cache, or else inflated and
/// saved. Thread-safe.
class InflatedSection {
public:
  struct Origin {
    /// Fails unless the section's bytes are those of that file.
    std::function<llvm::Expected<FileIdentity>()> Identify;
    uint64_t Offset;
    /// Tells it from the file's other sections, in any build.
    uint64_t Variant;
  };

  InflatedSection(CompressedSection Packed, Origin From,
                  std::shared_ptr<const Settings> Chosen);
  ~InflatedSection();

  uint64_t size() const { return Packed.inflatedSize(); }

  /// Whether help may find something to do.
  bool wantsHelp() const { return WantsHelp; }
  /// Takes part in reading the cache file. For a thread that would otherwise
  /// wait for another's call of obtain.
  void help();
  /// Call it once.
  llvm::Expected<OwnedBytes> obtain();
  /// None before obtain has succeeded.
  std::optional<CacheOutcome> outcome() const;

private:
  class Entry;

  void open();

  CompressedSection Packed;
  Origin From;
  std::shared_ptr<const Settings> Chosen;
  std::once_flag Opening;
  std::atomic<bool> WantsHelp = true, IsObtained = false;
  /// Null if the section is not to be cached.
  std::shared_ptr<Entry> Cached;
  CacheOutcome Outcome;
};

} // namespace fastindex

#endif
