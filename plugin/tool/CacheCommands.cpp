// `fastindex build` and `fastindex cache`.

#include "fastindex/cache/CacheFolder.h"
#include "fastindex/cache/Sharing.h"
#include "fastindex/support/Text.h"
#include "tool/Preparer.h"
#include "tool/symbolize/CodeMapCache.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fastindex::tool {
namespace {

/// Programs, libraries and debug files. Links are not followed.
Error findPrograms(function_ref<bool(StringRef)> IsWanted, StringRef Folder,
                   std::vector<std::string> &Paths) {
  size_t First = Paths.size();
  std::error_code Problem;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder, Problem, /*follow_symlinks=*/false),
       End;
       !Problem && Entry != End; Entry.increment(Problem)) {
    file_magic Kind;
    auto Status = Entry->status();
    if (Status && sys::fs::is_regular_file(*Status) &&
        !identify_magic(Entry->path(), Kind) &&
        (Kind == file_magic::elf_executable ||
         Kind == file_magic::elf_shared_object) &&
        IsWanted(Entry->path()))
      Paths.push_back(Entry->path());
  }
  std::sort(Paths.begin() + std::ptrdiff_t(First), Paths.end());
  if (Problem)
    return createStringError(Folder + ": " + Problem.message());
  return Error::success();
}

/// Prints one line, with the progress on a terminal.
Error report(const std::string &Title,
             function_ref<Expected<std::string>(Progress &)> Work) {
  outs() << Title << ": ";
  outs().flush();
  Progress Meter;
  Stopwatch SinceShown;
  if (outs().is_displayed())
    Meter.watch([&] {
      if (SinceShown.seconds() < 0.1)
        return;
      SinceShown.lap();
      outs() << formatv("{0,4:P0}\b\b\b\b", Meter.fraction());
      outs().flush();
    });
  Expected<std::string> Outcome = Work(Meter);
  outs() << (Outcome ? printable(*Outcome) : "failed") << '\n';
  return Outcome.takeError();
}

} // namespace

Expected<int> runBuild(Arguments Args) {
  cl::list<std::string> Operands(cl::Positional, cl::OneOrMore,
                                 cl::desc("FILE|FOLDER..."), cl::cat(flags()));
  cl::opt<bool> Shared(
      "shared", cl::cat(flags()),
      cl::desc("Let other users read the files, as far as the umask allows"));
  cl::opt<bool> ForSymbolizer(
      "symbolize", cl::cat(flags()),
      cl::desc("Build what the symbolizer will find instead"));
  IndexFlags Flags;
  Expected<Settings> Chosen =
      start(Args, "Builds what LLDB will find in the cache\n");
  if (!Chosen)
    return Chosen.takeError();
  Expected<std::vector<unsigned>> Versions = Flags.lldbs();
  if (!Versions)
    return Versions.takeError();
  Chosen->Cache = true;
  // A copy in a later folder may be one that the others cannot read.
  if (Shared && !Chosen->CacheDirs.empty())
    Chosen->CacheDirs.resize(1);
  std::vector<Preparer> Preparers;
  for (unsigned Lldb : *Versions)
    Preparers.emplace_back(Flags, Lldb, *Chosen, Shared);
  auto IsWanted = [&](StringRef Path) {
    return ForSymbolizer ? !errorToBool(Flags.open(Path).takeError())
                         : Preparers[0].isWorthwhile(Path);
  };

  DebugSearch Search;
  if (!Flags.searchPaths().empty())
    Search.DebugDirs = Flags.searchPaths();

  Error Problems = Error::success();
  std::vector<std::string> Paths;
  for (const std::string &Operand : Operands)
    if (sys::fs::is_directory(Operand))
      Problems = joinErrors(std::move(Problems),
                            findPrograms(IsWanted, Operand, Paths));
    else
      Paths.push_back(Operand);
  if (Paths.empty())
    return joinErrors(
        std::move(Problems),
        createStringError("found no program or library with DWARF"));

  for (auto [Number, Path] : enumerate(Paths)) {
    std::string Title =
        formatv("[{0}/{1}] {2}", Number + 1, Paths.size(), printable(Path));
    if (ForSymbolizer) {
      Problems =
          joinErrors(std::move(Problems), report(Title, [&](Progress &Meter) {
                       return prepareCodeMap(Path, Search, *Chosen,
                                             {threadLimit(), Shared}, Meter);
                     }));
      continue;
    }
    for (auto [Lldb, Cache] : zip(*Versions, Preparers))
      Problems = joinErrors(
          std::move(Problems),
          report(Title + (Versions->size() > 1
                              ? formatv(", LLDB {0}", Lldb).str()
                              : ""),
                 [&](Progress &Meter) { return Cache.prepare(Path, Meter); }));
  }
  if (Shared && !Chosen->CacheDirs.empty())
    Problems =
        joinErrors(std::move(Problems), shareCacheFolder(Chosen->CacheDirs[0]));
  if (Problems)
    return Problems;
  return 0;
}

Expected<int> runCache(Arguments Args) {
  cl::opt<std::string> Action(cl::Positional, cl::Required,
                              cl::desc("info|prune|clear"), cl::cat(flags()));
  Expected<Settings> Chosen = start(
      Args, "Shows the cache, prunes it to its size limit, or clears it\n");
  if (!Chosen)
    return Chosen.takeError();
  Expected<std::string> Report = runCacheAction(Action, *Chosen);
  if (!Report)
    return Report.takeError();
  outs() << *Report;
  return 0;
}

} // namespace fastindex::tool
