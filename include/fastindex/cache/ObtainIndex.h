#ifndef FASTINDEX_CACHE_OBTAININDEX_H
#define FASTINDEX_CACHE_OBTAININDEX_H

#include "fastindex/cache/CacheEntry.h"
#include "fastindex/cache/CacheWrite.h"

namespace fastindex {

/// Where a module's DWARF comes from: a file, or a debugger that holds one.
class DwarfSource {
public:
  virtual ~DwarfSource() = default;

  /// Of the file, from before any of it was read. A failure only keeps the
  /// index out of the cache.
  virtual llvm::Expected<FileIdentity> identity() = 0;
  /// Of the object in that file.
  virtual uint64_t offset() const { return 0; }
  /// If sections gives DWARF that is joined with a shared file.
  virtual std::optional<Digest> joinedKey() const { return std::nullopt; }
  /// What `cache-min-size` is compared with, split files apart.
  virtual uint64_t dwarfSize() const = 0;
  virtual llvm::Expected<Sections> sections() = 0;
  virtual llvm::Expected<SplitFiles> locate(llvm::ArrayRef<SplitRef> Refs) = 0;
  /// Fails if the bytes that locate gave are not those of the files it named.
  virtual llvm::Error checkLocated() const { return llvm::Error::success(); }
  /// The time since the last call that went to waiting, and was no work.
  virtual double takeIdleSeconds() { return 0; }
};

struct IndexRequest {
  enum class Reuse : uint8_t { Never, IfFresh, IfFreshAndWhole };

  BuildOptions Options;
  Settings Chosen;
  Reuse Cached = Reuse::IfFresh;
  /// Lets other users read the file, as far as the umask allows.
  bool Shared = false;
};

struct ObtainedIndex {
  /// Null if the options skip every unit.
  std::shared_ptr<const Index> Names;
  CacheOutcome Cache;
  /// Wall time, in the order of the work.
  std::vector<std::pair<llvm::StringRef, double>> Phases;
};

/// Takes the index from the cache, or else builds it and begins to save it.
/// The phases in \p Result hold even after a failure.
llvm::Error obtainIndex(DwarfSource &Source, const IndexRequest &Request,
                        Progress &Meter, ObtainedIndex &Result);

} // namespace fastindex

#endif
