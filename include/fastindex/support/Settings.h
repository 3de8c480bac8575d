#ifndef FASTINDEX_SUPPORT_SETTINGS_H
#define FASTINDEX_SUPPORT_SETTINGS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace fastindex {

struct Settings {
  bool Cache = true;
  /// The first is written; the others are only read.
  std::vector<std::string> CacheDirs;
  uint64_t CacheMinSize = 16 << 20;
  uint64_t CacheMaxSize = uint64_t(4) << 30;
  /// Zero means one for each core.
  unsigned Threads = 0;
  bool Strict = false;
  /// A bit for each of the plugin's features that is turned off.
  uint64_t FeaturesOff = 0;

  /// Applies the `FASTINDEX_*` variables. A bad one is reported and keeps its
  /// default; the others still apply.
  llvm::Error readEnvironment();
  /// A message for each `FASTINDEX_*` variable that means nothing.
  static std::vector<std::string> unknownVariables();
  /// \p Key is spelled `cache-dir`, `cache_dir` or `FASTINDEX_CACHE_DIR`.
  llvm::Error set(llvm::StringRef Key, llvm::StringRef Value);
  /// One line for each setting, with its value.
  std::string describe() const;
  /// One line for each setting, with its meaning.
  static std::string help();
};

} // namespace fastindex

#endif
