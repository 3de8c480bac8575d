// `fastindex build` and `fastindex cache`.

#include "fastindex/cache/CacheEntry.h"
#include "fastindex/cache/CacheFolder.h"
#include "fastindex/support/Text.h"
#include "tool/Tool.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include <csignal>

using namespace llvm;

namespace fastindex::tool {
namespace {

struct BuildRequest {
  const IndexFlags &Flags;
  BuildOptions Options;
  Settings Chosen;
  bool Shared;
};

/// Programs, libraries and debug files with DWARF. Links are not followed.
Error findPrograms(const IndexFlags &Flags, StringRef Folder,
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
        expectedToOptional(Flags.open(Entry->path())))
      Paths.push_back(Entry->path());
  }
  std::sort(Paths.begin() + std::ptrdiff_t(First), Paths.end());
  if (Problem)
    return createStringError(Folder + ": " + Problem.message());
  return Error::success();
}

/// Takes the identities of the inputs, once they can be trusted.
Expected<CacheEntry> openEntry(const BuildRequest &Request,
                               StringRef DebugPath) {
  Expected<FileIdentity> Main = FileIdentity::of(DebugPath);
  if (Main && !Main->settled() && Main->Unsettled < std::chrono::seconds(3)) {
    std::this_thread::sleep_for(Main->Unsettled);
    Main = FileIdentity::of(DebugPath);
  }
  if (!Main)
    return Main.takeError();
  return CacheEntry::open(Request.Chosen, *Main, 0, Request.Options);
}

Expected<std::string> buildOne(const BuildRequest &Request, StringRef Path,
                               Progress &Meter) {
  Stopwatch Timer;
  Expected<IndexInput> Input = Request.Flags.open(Path);
  if (!Input)
    return Input.takeError();
  if (Input->Debug.object().isRelocatableObject())
    return createStringError(Path + ": LLDB relocates an object file in its "
                                    "own way, so only the plugin caches one");
  Expected<CacheEntry> Entry = openEntry(Request, Input->Search.DebugPath);
  if (!Entry)
    return Entry.takeError();
  // Opened again, so that nothing is read before its identity was taken.
  if (Error E = Binary::open(Input->Search.DebugPath).moveInto(Input->Debug))
    return E;

  std::shared_ptr<const Index> Names;
  if (Error E = Entry
                    ->load([&](ArrayRef<SplitRef> Refs) {
                      return Input->Search.locate(Refs);
                    })
                    .moveInto(Names))
    return E;
  if (Names && !errorToBool(verifyWhole(*Names)))
    return formatv("up to date, {0} rows", Names->numRows());

  auto Locate = [&](ArrayRef<SplitRef> Refs) -> Expected<SplitFiles> {
    SplitFiles Files = Input->Search.locate(Refs);
    if (Error E = Entry->setSplitFiles(Refs, Files))
      return E;
    if (auto Wait = Entry->unsettled();
        Wait.count() && Wait < std::chrono::seconds(3)) {
      std::this_thread::sleep_for(Wait);
      if (Error E = Entry->setSplitFiles(Refs, Files))
        return E;
    }
    return Files;
  };
  if (Error E = Input->build(Request.Options, Meter, Locate).moveInto(Names))
    return E;
  if (Error E = Entry->save(*Names, Request.Shared))
    return E;
  return formatv("built, {0} rows in {1:f2} s", Names->numRows(),
                 Timer.seconds());
}

} // namespace

Expected<int> runBuild(Arguments Args) {
  cl::list<std::string> Operands(cl::Positional, cl::OneOrMore,
                                 cl::desc("FILE|FOLDER..."), cl::cat(flags()));
  cl::opt<bool> Shared(
      "shared", cl::cat(flags()),
      cl::desc("Let other users read the files, as far as the umask allows"));
  IndexFlags Flags;
  Expected<Settings> Chosen =
      start(Args, "Builds the indexes that LLDB will find in the cache\n");
  if (!Chosen)
    return Chosen.takeError();
  Expected<BuildOptions> Options = Flags.options();
  if (!Options)
    return Options.takeError();
  // A limit on file size is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);

  Error Problems = Error::success();
  std::vector<std::string> Paths;
  for (const std::string &Operand : Operands)
    if (sys::fs::is_directory(Operand))
      Problems =
          joinErrors(std::move(Problems), findPrograms(Flags, Operand, Paths));
    else
      Paths.push_back(Operand);
  if (Paths.empty())
    return joinErrors(
        std::move(Problems),
        createStringError("found no program or library with DWARF"));

  for (auto [Number, Path] : enumerate(Paths)) {
    std::string Title =
        formatv("[{0}/{1}] {2}: ", Number + 1, Paths.size(), printable(Path));
    outs() << Title;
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
    Expected<std::string> Outcome =
        buildOne({Flags, *Options, *Chosen, Shared}, Path, Meter);
    outs() << (Outcome ? *Outcome : "failed") << '\n';
    if (!Outcome)
      Problems = joinErrors(std::move(Problems), Outcome.takeError());
  }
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
