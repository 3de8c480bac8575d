#ifndef FASTINDEX_LINES_SOURCEPATH_H
#define FASTINDEX_LINES_SOURCEPATH_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace fastindex::lines {

/// A POSIX path as LLDB's `FileSpec` holds it: tidied, and in two parts.
struct SourcePath {
  static SourcePath of(llvm::StringRef Path);

  std::string whole() const;
  bool isRelative() const;
  /// Whether LLDB takes this file for the one that was \p Asked for.
  bool answers(const SourcePath &Asked) const;
  auto operator<=>(const SourcePath &) const = default;

  std::string Folder, Name;
};

/// An entry of `target.source-map`.
struct SourceMapping {
  std::string From, To;
};

/// What LLDB adds to the source map when a breakpoint in \p Asked is set in
/// \p Found. \p Removed is the prefix that the map took off the typed path.
std::optional<SourceMapping>
deduceMapping(const SourcePath &Asked, const SourcePath &Found,
              std::optional<llvm::StringRef> Removed);

} // namespace fastindex::lines

#endif
