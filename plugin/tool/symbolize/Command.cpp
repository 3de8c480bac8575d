#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include "fastindex/symbolize/XRayMap.h"
#include "tool/Tool.h"
#include "tool/symbolize/RequestReader.h"
#include "tool/symbolize/Session.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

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

static Error answerInput(Session &Replies) {
  RequestReader Reader;
  while (!outs().has_error()) {
    Expected<std::vector<StringRef>> Lines = Reader.next();
    if (!Lines || Lines->empty())
      return Lines.takeError();
    Replies.answer(*Lines);
  }
  return Error::success();
}

static Expected<int> symbolize(Arguments Args, SymbolizeFlags &Flags) {
  if (Error E = Flags.parse(Args))
    return E;
  if (Flags.Help)
    Flags.printHelp(outs());
  else if (Flags.Version)
    outs() << Flags.ToolName << " (fastindex " FASTINDEX_VERSION ")\n";
  if (Flags.Help || Flags.Version)
    return 0;

  // A sanitizer's report must not be lost over a bad setting for the plugin.
  Settings Chosen;
  if (Error E = Chosen.readEnvironment())
    errs() << Flags.ToolName
           << ": warning: " << printable(toString(std::move(E))) << '\n';
  setThreadLimit(Chosen.Threads);
  Flags.Escape = outs().is_displayed();
  outs().SetBufferSize(256 << 10);

  if (Flags.XRayMap && Flags.Object.empty() && Flags.BuildId.empty()) {
    if (Flags.Requests.empty())
      return createStringError("--xray-map needs a program");
    Flags.Object = Flags.Requests.front();
    Flags.Requests.erase(Flags.Requests.begin());
  }
  // Never freed: the exit does that far faster.
  Session &Replies = *new Session(Flags, outs());
  BuryPointer(&Replies);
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
  else if (Error E = answerInput(Replies))
    return E;
  if (Flags.Stats)
    Replies.printCounters(errs());
  return 0;
}

Expected<int> runSymbolize(Arguments Args) {
  SymbolizeFlags Flags;
  Expected<int> Status = symbolize(Args, Flags);
  if (Status)
    return Status;
  // The tools that this one stands in for fail with 1.
  errs() << Flags.ToolName
         << ": error: " << printable(toString(Status.takeError())) << '\n';
  return 1;
}

} // namespace fastindex::tool
