// Which files a program's answers come from.

#include "fastindex/dwarf/AltLink.h"
#include "symbolize/OnDemand.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace fastindex {

std::optional<Binary> DebugInfo::fetchDebugFile() const {
  return ensure(Fetched, [&]() -> std::optional<Binary> {
    Bytes Id = object::getBuildID(&Program.object());
    if (!Search.Fetch || Id.empty() || Program.has(SectionKind::Info))
      return std::nullopt;
    return expectedToOptional(Binary::open(Search.Fetch(Id)));
  });
}

const Binary &DebugInfo::debugFile() const {
  return ensure(Found, [&] {
    std::optional<Binary> File = Search.findDebugFile(Program);
    if (!File)
      File = fetchDebugFile();
    if (!File && Search.Log)
      Search.Log(Program.path(),
                 Program.has(SectionKind::Info) ? "used" : "it has no DWARF");
    return File.value_or(Program);
  });
}

std::vector<std::string> DebugInfo::inputPaths() const {
  std::vector<std::string> Files = {Program.path().str()};
  // All of them: to pick one may take a checksum.
  append_range(Files, Search.debugFilePaths(Program));
  erase_if(Files, [](const std::string &Each) {
    return !sys::fs::is_regular_file(Each);
  });
  if (std::optional<Binary> Copy =
          Files.size() == 1 ? fetchDebugFile() : std::nullopt)
    Files.push_back(Copy->path().str());

  std::vector<std::string> All = Files;
  for (const std::string &Each : Files) {
    All.push_back(Search.Package.empty() ? Each + ".dwp" : Search.Package);
    std::optional<Binary> File = Each == Program.path()
                                     ? Program
                                     : expectedToOptional(Binary::open(Each));
    if (File && namesAltFile(*File))
      if (std::optional<Binary> Shared =
              expectedToOptional(Search.findSharedFile(*File)))
        All.push_back(Shared->path().str());
  }
  return All;
}

} // namespace fastindex
