#include "fastindex/lines/SourcePath.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex::lines {

/// What precedes \p End, if \p Folder ends with those whole components.
static std::optional<StringRef> before(StringRef End, StringRef Folder) {
  if (Folder.consume_back(End) && (Folder.empty() || Folder.ends_with('/')))
    return Folder;
  return std::nullopt;
}

SourcePath SourcePath::of(StringRef Path) {
  if (Path.empty())
    return {};
  SmallString<256> Tidy(Path);
  sys::path::remove_dots(Tidy, /*remove_dot_dot=*/true);
  if (Tidy.empty())
    return {"", "."};
  return {sys::path::parent_path(Tidy).str(), sys::path::filename(Tidy).str()};
}

std::string SourcePath::whole() const {
  SmallString<256> Path(Folder);
  sys::path::append(Path, Name);
  return std::string(Path);
}

bool SourcePath::isRelative() const {
  StringRef Start = Folder.empty() ? Name : Folder;
  return !Start.starts_with('/') && !Start.starts_with('~');
}

bool SourcePath::answers(const SourcePath &Asked) const {
  if (Name != Asked.Name)
    return false;
  if (Asked.Folder.empty() || Folder == Asked.Folder)
    return true;
  return (isRelative() || Asked.isRelative()) &&
         (Folder.empty() || before(Asked.Folder, Folder) ||
          before(Folder, Asked.Folder));
}

std::optional<SourceMapping> deduceMapping(const SourcePath &Asked,
                                           const SourcePath &Found,
                                           std::optional<StringRef> Removed) {
  if ((!Removed && Asked.isRelative()) || Found == Asked)
    return std::nullopt;
  StringRef From;
  SmallString<256> To(Removed.value_or(""));
  if (std::optional<StringRef> Extra = before(Asked.Folder, Found.Folder)) {
    From = *Extra;
    if (To.empty())
      To = ".";
  } else if (std::optional<StringRef> Lacking =
                 before(Found.Folder, Asked.Folder)) {
    From = ".";
    sys::path::append(To, *Lacking);
  }
  if (From.empty() || To.empty())
    return std::nullopt;
  return SourceMapping{SourcePath::of(From).whole(),
                       SourcePath::of(To).whole()};
}

} // namespace fastindex::lines
