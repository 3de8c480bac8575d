#ifndef FASTINDEX_PLUGIN_CACHE_LISTING_H
#define FASTINDEX_PLUGIN_CACHE_LISTING_H

#include "fastindex/cache/CacheFolder.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"
#include <list>

namespace fastindex {

/// A regular file with one of our names.
struct OwnFile {
  std::string Path;
  /// What a file and its stamps have in common.
  std::string Stem;
  /// The hash that follows the key in the name of a stamp.
  std::string Tag;
  uint64_t Size = 0;
  llvm::sys::TimePoint<> Used;

  static std::optional<OwnFile> at(llvm::StringRef Path);
  /// \p Foreign is set if \p Folder has anything else.
  static llvm::Expected<std::vector<OwnFile>> allIn(llvm::StringRef Folder,
                                                    bool *Foreign = nullptr);

  bool is(llvm::StringRef Extension) const {
    return llvm::StringRef(Path).ends_with(Extension);
  }
  bool isStamp() const { return is(".stamp") || is(".origin"); }
  void addTo(CacheUsage &Usage) const;
};

/// A folder's files, in the order in which they leave: builds that have been
/// superseded, and then the least recently used.
class Listing {
public:
  /// A time well after \p Now tells nothing, and counts as the oldest.
  Listing(std::vector<OwnFile> Files, llvm::sys::TimePoint<> Now);

  /// It must be the newest so far, and replaces one of its name.
  void add(OwnFile File);
  /// Deletes files until \p MaxSize is met, but never \p Keep. Also deletes
  /// what dead writers left, and stamps that are long unused.
  llvm::Expected<CacheUsage> prune(uint64_t MaxSize, llvm::StringRef Keep = "");

private:
  using Queue = std::list<OwnFile>;
  struct Place {
    Queue *In;
    Queue::iterator At;
  };

  OwnFile take(llvm::StringRef Path);
  void supersede(const OwnFile &Origin);

  Queue Superseded, Current;
  uint64_t Size = 0;
  llvm::StringMap<Place> ByPath;
  /// By stem.
  llvm::StringMap<std::string> Paths;
  llvm::StringMap<std::vector<OwnFile>> Stamps;
  /// For each origin, the stem of its last file.
  llvm::StringMap<std::string> Latest;
  std::vector<OwnFile> Litter;
};

} // namespace fastindex

#endif
