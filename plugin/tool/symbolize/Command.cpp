#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include "fastindex/symbolize/XRayMap.h"
#include "tool/Tool.h"
#include "tool/filter/TextFilter.h"
#include "tool/symbolize/Debuginfod.h"
#include "tool/symbolize/Heap.h"
#include "tool/symbolize/RequestReader.h"
#include "tool/symbolize/Session.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace fastindex::tool {

bool isSymbolizerName(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return Name.contains("llvm-symbolizer") || Name.contains("addr2line");
}

static Error printXRayMap(const Module &Symbols, const SymbolizeFlags &Flags) {
  std::vector<uint64_t> Functions;
  if (Error E = readXRayMap(Symbols.binary()).moveInto(Functions))
    return E;
  std::vector<size_t> Ids;
  for (StringRef Text : Flags.Requests)
    if (size_t &Id = Ids.emplace_back();
        Text.trim().getAsInteger(0, Id) || Id - 1 >= Functions.size())
      return createStringError("no function has the XRay id '" + Text +
                               "': they go from 1 to " +
                               Twine(Functions.size()));
  if (Ids.empty())
    append_range(Ids, seq_inclusive<size_t>(1, Functions.size()));

  std::vector<std::string> Names(Ids.size());
  Symbols.prepare(Ids.size(), /*ForData=*/false);
  parallelFor(Ids.size(), [&](size_t I) {
    Names[I] = Symbols.flatCode(Functions[Ids[I] - 1]).Function.value_or("??");
  });
  for (auto [Id, Name] : zip(Ids, Names)) {
    std::string Address = "0x" + utohexstr(Functions[Id - 1], true);
    if (Flags.Style == OutputStyle::Json)
      outs() << json::Object{
          {"Id", Id}, {"Address", Address}, {"FunctionName", jsonText(Name)}};
    else
      outs() << Id << '\t' << Address << '\t' << printable(Name);
    outs() << '\n';
  }
  return Error::success();
}

namespace {

/// Never freed: the exit does that far faster, and stops the writer.
struct Run {
  SymbolizeFlags Flags;
  ModuleSet Modules{Flags};
  Session Replies{Flags, Modules, outs()};
  IdleWriter Writer;

  void configure();
  Error readInput(function_ref<void(ArrayRef<StringRef>)> Handle);
  Error filterInput();
  Expected<int> start(Arguments Args);
};

} // namespace

void Run::configure() {
  // A sanitizer's report must not be lost over a bad setting.
  Flags.Cache = {};
  if (Error E = Flags.Cache.readEnvironment())
    Flags.warn(toString(std::move(E)));
  for (const std::string &Message : Settings::unknownVariables())
    Flags.warn(Message);
  setThreadLimit(Flags.Cache.Threads);
  tuneHeap();
  Flags.Escape = outs().is_displayed();
  outs().SetBufferSize(256 << 10);

  DebugSearch &Search = Flags.Lookup.Search;
  if (Flags.ShowSearch)
    Search.Log = [&](StringRef Path, StringRef Verdict) {
      errs() << Flags.ToolName +
                    ": search: " + printable((Path + ": " + Verdict).str()) +
                    "\n";
    };
  if (Flags.Debuginfod.value_or(
          !StringRef(std::getenv("DEBUGINFOD_URLS")).trim().empty()))
    Search.Fetch = [&](Bytes BuildId) {
      return downloadDebugFile(BuildId, Flags);
    };
}

Error Run::readInput(function_ref<void(ArrayRef<StringRef>)> Handle) {
  RequestReader Reader(/*Verbatim=*/Flags.Reads != InputKind::Requests);
  while (!outs().has_error()) {
    Expected<std::vector<StringRef>> Lines = Reader.next([&] {
      Modules.offerTo(Writer);
      Writer.setPaused(false);
    });
    Writer.setPaused(true);
    if (!Lines || Lines->empty())
      return Lines.takeError();
    Handle(*Lines);
  }
  return Error::success();
}

Error Run::filterInput() {
  auto Open = [&](StringRef Name, bool ByBuildId) {
    return Modules.open(Name, ByBuildId);
  };
  std::unique_ptr<TextFilter> Filter =
      (Flags.Reads == InputKind::Markup ? makeMarkupFilter : makeLogFilter)(
          Flags, Open, outs(), errs());
  Error Problem = readInput([&](ArrayRef<StringRef> Lines) {
    for (StringRef Line : Lines) {
      Filter->filter(Line);
      Modules.printWarnings();
      Modules.trim();
    }
    outs().flush();
  });
  Filter->finish();
  return Problem;
}

Expected<int> Run::start(Arguments Args) {
  if (Error E = Flags.parse(Args))
    return E;
  if (Flags.Help)
    Flags.printHelp(outs());
  else if (Flags.Version)
    outs() << Flags.ToolName << " (fastindex " FASTINDEX_VERSION ")\n";
  if (Flags.Help || Flags.Version)
    return 0;
  configure();

  if (Flags.XRayMap && Flags.Object.empty() && Flags.BuildId.empty()) {
    if (Flags.Requests.empty())
      return createStringError("--xray-map needs a program");
    Flags.Object = Flags.Requests.front();
    Flags.Requests.erase(Flags.Requests.begin());
  }
  if (!Flags.Object.empty() || Flags.XRayMap) {
    const Target *Only = Replies.openOnlyModule();
    if (!Only)
      return 1;
    Flags.AddressSize = Only->Symbols->binary().object().getBytesInAddress();
    if (Flags.XRayMap) {
      if (Error E = printXRayMap(*Only->Symbols, Flags))
        return E;
      return 0;
    }
  }

  if (!Flags.Requests.empty())
    Replies.answerAsList(to_vector_of<StringRef>(Flags.Requests));
  else if (Error E = Flags.Reads != InputKind::Requests
                         ? filterInput()
                         : readInput([&](ArrayRef<StringRef> Lines) {
                             Replies.answer(Lines);
                           }))
    return E;
  if (Flags.Stats)
    Replies.printCounters(errs());
  return 0;
}

Expected<int> runSymbolize(Arguments Args) {
  Run &Only = *new Run;
  BuryPointer(&Only);
  // The tools that this one stands in for fail with 1.
  int Status = 1;
  if (Error E = Only.start(Args).moveInto(Status))
    errs() << Only.Flags.ToolName
           << ": error: " << printable(toString(std::move(E))) << '\n';
  outs().flush();
  // Static destructors must not run beside the writer.
  if (Only.Writer.hasStarted() && !outs().has_error())
    _exit(Status);
  return Status;
}

} // namespace fastindex::tool
