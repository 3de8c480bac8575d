// `fastindex build` and `fastindex cache`.

#include "fastindex/cache/CacheFolder.h"
#include "fastindex/cache/ObtainIndex.h"
#include "fastindex/support/Text.h"
#include "tool/Tool.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace fastindex::tool {
namespace {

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

/// Waits until the identities of files that were just written can be trusted.
void waitUntilSettled(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    if (auto File = expectedToOptional(FileIdentity::of(Path));
        File && File->Unsettled < std::chrono::seconds(3))
      std::this_thread::sleep_for(File->Unsettled);
}

class FileSource : public DwarfSource {
public:
  explicit FileSource(SplitSearch Search) : Search(std::move(Search)) {}

  Expected<FileIdentity> identity() override {
    waitUntilSettled(Search.DebugPath);
    return FileIdentity::of(Search.DebugPath);
  }
  uint64_t dwarfSize() const override { return 0; }
  /// Opens the file anew, so that nothing is read before its identity is taken.
  Expected<Sections> sections() override {
    Expected<Binary> File = Binary::open(Search.DebugPath);
    return File ? File->load(DieSections) : File.takeError();
  }
  Expected<SplitFiles> locate(ArrayRef<SplitRef> Refs) override {
    SplitFiles Files = Search.locate(Refs);
    waitUntilSettled(Files.PackagePath);
    waitUntilSettled(Files.DwoPaths);
    return Files;
  }

private:
  SplitSearch Search;
};

Expected<std::string> buildOne(const IndexFlags &Flags,
                               const IndexRequest &Request, StringRef Path,
                               Progress &Meter) {
  Stopwatch Timer;
  Expected<IndexInput> Input = Flags.open(Path);
  if (!Input)
    return Input.takeError();
  if (Input->Debug.object().isRelocatableObject())
    return createStringError(Path + ": LLDB relocates an object file in its "
                                    "own way, so only the plugin caches one");
  FileSource Source(Input->Search);
  ObtainedIndex Result;
  if (Error E = obtainIndex(Source, Request, Meter, Result))
    return E;
  if (std::string Problem = Result.Cache.problem(); !Problem.empty())
    return createStringError(Problem);
  if (Result.Cache.WasLoaded)
    return formatv("up to date, {0} rows", Result.Names->numRows());
  return formatv("built, {0} rows in {1:f2} s", Result.Names->numRows(),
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
  // What was asked for is cached, whatever its size.
  Chosen->Cache = true;
  Chosen->CacheMinSize = 0;
  IndexRequest Request{*Options, *Chosen, IndexRequest::Reuse::IfFreshAndWhole,
                       Shared};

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
    Expected<std::string> Outcome = buildOne(Flags, Request, Path, Meter);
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
