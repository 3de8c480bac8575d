#include "fastindex/cache/CacheFolder.h"
#include "cache/CacheStore.h"
#include "cache/Listing.h"
#include "fastindex/support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fastindex {
namespace {

std::string describe(CacheUsage Usage) {
  auto Counted = [](size_t Count, StringRef One, StringRef Many) {
    return formatv("{0} {1}, ", Count, Count == 1 ? One : Many).str();
  };
  std::string Text = Counted(Usage.Indexes, "index", "indexes");
  if (Usage.SymbolTables)
    Text += Counted(Usage.SymbolTables, "symbol table", "symbol tables");
  if (Usage.AddressMaps)
    Text += Counted(Usage.AddressMaps, "address map", "address maps");
  if (Usage.LineIndexes)
    Text += Counted(Usage.LineIndexes, "line index", "line indexes");
  if (Usage.CodeMaps)
    Text += Counted(Usage.CodeMaps, "code map", "code maps");
  if (Usage.Sections)
    Text += Counted(Usage.Sections, "inflated section", "inflated sections");
  return Text + formatSize(Usage.Size);
}

} // namespace

Expected<CacheUsage> measureCache(StringRef Folder) {
  Expected<std::vector<OwnFile>> Files = OwnFile::allIn(Folder);
  if (!Files)
    return Files.takeError();
  CacheUsage Usage;
  for (const OwnFile &File : *Files)
    File.addTo(Usage);
  return Usage;
}

Expected<CacheUsage> pruneCache(StringRef Folder, uint64_t MaxSize) {
  Expected<std::vector<OwnFile>> Files = OwnFile::allIn(Folder);
  if (!Files)
    return Files.takeError();
  return Listing(std::move(*Files), std::chrono::system_clock::now())
      .prune(MaxSize);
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
