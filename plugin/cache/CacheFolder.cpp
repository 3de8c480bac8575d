#include "fastindex/cache/CacheFolder.h"
#include "cache/CacheStore.h"
#include "cache/Descriptor.h"
#include "fastindex/support/Text.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <sys/file.h>

using namespace llvm;

namespace fastindex {
namespace {

struct OwnFile {
  std::string Path;
  /// What an index and its stamps have in common.
  std::string Stem;
  uint64_t Size;
  sys::TimePoint<> Used;

  bool is(StringRef Extension) const {
    return StringRef(Path).ends_with(Extension);
  }
  bool hasContent() const { return !is(".stamp") && !is(".tmp"); }
};

/// Least recently used first.
Expected<std::vector<OwnFile>> listOwnFiles(StringRef Folder) {
  Regex Ours("^(fastindex-v[0-9]+-[0-9a-f]{32})"
             "(\\.(idx|sym|adr|map)|-[0-9a-f]{32}\\.(stamp|tmp))$");
  std::vector<OwnFile> Files;
  std::error_code Problem;
  for (sys::fs::directory_iterator
           Entry(Folder, Problem, /*follow_symlinks=*/false),
       End;
       !Problem && Entry != End; Entry.increment(Problem)) {
    SmallVector<StringRef, 4> Groups;
    if (!Ours.match(sys::path::filename(Entry->path()), &Groups))
      continue;
    // Another debugger may have just deleted it.
    auto Status = Entry->status();
    if (Status && sys::fs::is_regular_file(*Status))
      Files.push_back({Entry->path(), Groups[1].str(), Status->getSize(),
                       Status->getLastModificationTime()});
  }
  if (Problem && Problem != std::errc::no_such_file_or_directory)
    return pathError(Folder, Problem);
  sort(Files, [](auto &A, auto &B) {
    return std::tie(A.Used, A.Path) < std::tie(B.Used, B.Path);
  });
  return Files;
}

/// A writer locks its file before it writes the first byte.
bool isAbandoned(const OwnFile &Temp) {
  if (Temp.Size == 0 &&
      std::chrono::system_clock::now() - Temp.Used < std::chrono::minutes(1))
    return false;
  Descriptor File(Temp.Path, O_RDONLY);
  return File && ::flock(File.get(), LOCK_SH | LOCK_NB) == 0;
}

void count(CacheUsage &Usage, const OwnFile &File) {
  Usage.Indexes += File.is(".idx");
  Usage.SymbolTables += File.is(".sym");
  Usage.AddressMaps += File.is(".adr");
  Usage.CodeMaps += File.is(".map");
  Usage.Size += File.Size;
}

std::string describe(CacheUsage Usage) {
  auto Counted = [](size_t Count, StringRef One, StringRef Many) {
    return formatv("{0} {1}, ", Count, Count == 1 ? One : Many).str();
  };
  std::string Text = Counted(Usage.Indexes, "index", "indexes");
  if (Usage.SymbolTables)
    Text += Counted(Usage.SymbolTables, "symbol table", "symbol tables");
  if (Usage.AddressMaps)
    Text += Counted(Usage.AddressMaps, "address map", "address maps");
  if (Usage.CodeMaps)
    Text += Counted(Usage.CodeMaps, "code map", "code maps");
  return Text + formatSize(Usage.Size);
}

} // namespace

Expected<CacheUsage> measureCache(StringRef Folder) {
  Expected<std::vector<OwnFile>> Files = listOwnFiles(Folder);
  if (!Files)
    return Files.takeError();
  CacheUsage Usage;
  for (const OwnFile &File : *Files)
    count(Usage, File);
  return Usage;
}

Expected<CacheUsage> pruneCache(StringRef Folder, uint64_t MaxSize) {
  Expected<std::vector<OwnFile>> Files = listOwnFiles(Folder);
  if (!Files)
    return Files.takeError();
  uint64_t Size = 0;
  for (const OwnFile &File : *Files)
    Size += File.hasContent() ? File.Size : 0;

  CacheUsage Deleted;
  Error Problems = Error::success();
  auto Delete = [&](const OwnFile &File) {
    if (std::error_code Problem = sys::fs::remove(File.Path))
      Problems = joinErrors(std::move(Problems), pathError(File.Path, Problem));
    else
      count(Deleted, File);
  };
  StringSet<> Evicted;
  for (const OwnFile &File : *Files)
    if (File.hasContent() && (Size > MaxSize || MaxSize == 0)) {
      Delete(File);
      Size -= File.Size;
      Evicted.insert(File.Stem);
    }
  // A stamp may serve an index in a shared folder, so it can outlive ours.
  auto StaleBefore = std::chrono::system_clock::now() - std::chrono::days(30);
  for (const OwnFile &File : *Files) {
    bool IsSpent =
        MaxSize == 0 || Evicted.contains(File.Stem) || File.Used < StaleBefore;
    if ((File.is(".stamp") && IsSpent) ||
        (File.is(".tmp") && isAbandoned(File)))
      Delete(File);
  }
  if (Problems)
    return Problems;
  return Deleted;
}

Expected<std::string> runCacheAction(StringRef Action, const Settings &Chosen) {
  if (!is_contained({"info", "prune", "clear"}, Action))
    return createStringError("no cache action is named '" + printable(Action) +
                             "'; there are info, prune, clear");
  if (Chosen.CacheDirs.empty())
    return createStringError(cachestore::NoFolder);
  const std::string &Own = Chosen.CacheDirs[0];
  if (Action != "info") {
    Expected<CacheUsage> Deleted =
        pruneCache(Own, Action == "clear" ? 0 : Chosen.CacheMaxSize);
    if (!Deleted)
      return Deleted.takeError();
    return printable(Own) + ": deleted " + describe(*Deleted) + "\n";
  }
  std::string Report =
      formatv("cache: {0}, for modules with at least {1} of DWARF\n",
              Chosen.Cache ? "on" : "off", formatSize(Chosen.CacheMinSize));
  for (const std::string &Folder : Chosen.CacheDirs) {
    // Our own is made by the first write.
    if (&Folder != &Own && !sys::fs::exists(Folder)) {
      Report += printable(Folder) + ": no such folder; is it mounted?\n";
      continue;
    }
    Expected<CacheUsage> Usage = measureCache(Folder);
    if (!Usage)
      return Usage.takeError();
    Report +=
        printable(Folder) + ": " + describe(*Usage) +
        (&Folder == &Own ? " of at most " + formatSize(Chosen.CacheMaxSize)
                         : ", read only") +
        "\n";
  }
  return Report;
}

} // namespace fastindex
