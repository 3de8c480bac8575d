#include "tool/symbolize/Session.h"
#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>

using namespace llvm;

namespace fastindex::tool {

struct Session::Job {
  StringRef Line;
  Request Asked;
  const Target *In = nullptr;
  /// Why the module could not be opened.
  std::string Failure;
  Reply *Result = nullptr;
};

/// GNU addr2line prints a symbol's address, as if that had been asked for.
static void replaceSymbol(Request &Asked, const Target &In) {
  std::vector<uint64_t> Found =
      In.Symbols->addressesOf(Asked.Symbol, Asked.SymbolOffset);
  if (!Found.empty())
    Asked.Address = Found.front() - In.Bias;
  else if (uint64_t Number; !Asked.Symbol.consumeInteger(16, Number))
    Asked.Address = Number;
  Asked.Symbol = "";
}

Session::Reply Session::makeReply(const Job &For) const {
  auto Complain = [&](StringRef About, StringRef Problem) {
    std::string Text =
        (Flags.ToolName + ": error: '" + About + "': " + Problem).str();
    return (errs().is_displayed() ? printable(Text) : Text) + "\n";
  };
  const Request &Asked = For.Asked;
  bool Json = Flags.Style == OutputStyle::Json;
  if (Json && !For.Failure.empty())
    return {formatJsonError(Asked, For.Failure, Flags)};
  Answer Found = findAnswer(Asked, For.In, Flags);
  Reply Made{(Json ? formatJson : formatPlain)(Asked, Found, Flags)};
  if (!For.Failure.empty())
    Made.Complaint = Complain(Asked.moduleName(), For.Failure);
  else if (!Asked.Problem.empty())
    Made.Complaint = Complain(For.Line, Asked.Problem);
  return Made;
}

const Target *Session::openOnlyModule() {
  Job Probe;
  Probe.Asked.ByBuildId = !Flags.BuildId.empty();
  Probe.Asked.Module = Probe.Asked.ByBuildId ? Flags.BuildId : Flags.Object;
  Probe.Asked.Address = 0;
  auto Opened = Modules.open(Probe.Asked.Module, Probe.Asked.ByBuildId);
  if (Opened)
    return *Opened;
  Probe.Failure = toString(Opened.takeError());
  Reply Failed = makeReply(Probe);
  if (Flags.Style != OutputStyle::Json)
    Failed.Text.clear();
  write(Failed);
  return nullptr;
}

void Session::run(std::vector<Job> &Jobs) const {
  struct Demand {
    size_t Queries = 0;
    bool ForData = false;
  };
  MapVector<const Module *, Demand> Demands;
  for (const Job &Each : Jobs)
    if (Each.In) {
      Demand &Own = Demands[Each.In->Symbols.get()];
      ++Own.Queries;
      Own.ForData |= Each.Asked.Wants == Request::Kind::Data;
    }
  parallelFor(Demands.size(), [&](size_t I) {
    auto [Symbols, Own] = Demands.begin()[I];
    Symbols->prepare(Own.Queries, Own.ForData);
  });

  MapVector<std::pair<const Target *, size_t>, std::vector<Job *>> ByUnit;
  for (Job &Each : Jobs) {
    std::optional<size_t> Unit;
    if (Each.In && Each.Asked.Address)
      Unit = Each.In->Symbols->debugInfo().unitAt(*Each.Asked.Address +
                                                  Each.In->Bias);
    ByUnit[{Each.In, Unit ? *Unit + 1 : 0}].push_back(&Each);
  }
  // A unit with very many requests is worth sharing.
  constexpr size_t MaxShare = 2048;
  std::vector<MutableArrayRef<Job *>> Shares;
  for (auto &[Unit, Own] : ByUnit)
    for (size_t First = 0; First < Own.size(); First += MaxShare)
      Shares.push_back(
          MutableArrayRef(Own).drop_front(First).take_front(MaxShare));
  parallelFor(Shares.size(), [&](size_t I) {
    sort(Shares[I], [](const Job *A, const Job *B) {
      return A->Asked.Address < B->Asked.Address;
    });
    for (Job *Each : Shares[I])
      *Each->Result = makeReply(*Each);
  });

  for (auto [Symbols, Own] : Demands)
    for (const std::string &Warning : Symbols->debugInfo().takeWarnings())
      errs() << Flags.ToolName << ": warning: " << printable(Warning) << '\n';
}

void Session::write(const Reply &Next) {
  if (!Next.Complaint.empty()) {
    Out.flush();
    errs() << Next.Complaint;
  }
  if (!ListSeparator) {
    Out << Next.Text << (Flags.Style == OutputStyle::Json ? "\n" : "");
    return;
  }
  Out << std::exchange(*ListSeparator, ",");
  for (StringRef Line : split(Next.Text, '\n'))
    Out << (Flags.Pretty ? "\n  " : "") << Line;
}

void Session::answerBatch(ArrayRef<StringRef> Lines) {
  ++Batches;
  std::vector<const Reply *> Replies;
  std::vector<Job> Jobs;
  Jobs.reserve(Lines.size());
  // A module's failure is told only once, so that reply is not for the memo.
  std::deque<Reply> Failures;
  for (StringRef Line : Lines) {
    if (auto Known = Memo.find(Line); Known != Memo.end()) {
      ++MemoHits;
      Replies.push_back(&Known->second);
      continue;
    }
    Job &New = Jobs.emplace_back(Job{Line, Request::parse(Line, Flags)});
    Request &Asked = New.Asked;
    if (Asked.isValid())
      if (Error E =
              Modules.open(Asked.Module, Asked.ByBuildId).moveInto(New.In))
        New.Failure = toString(std::move(E));
    if (Flags.Speaks == Dialect::GnuAddr2Line && New.In && !Asked.Address)
      replaceSymbol(Asked, *New.In);
    New.Result = New.Failure.empty() ? &Memo[Line] : &Failures.emplace_back();
    Replies.push_back(New.Result);
  }
  run(Jobs);
  for (const Reply *Each : Replies)
    write(*Each);
  Out.flush();

  for (const Job &Each : Jobs)
    MemoSize += sizeof(StringMapEntry<Reply>) + Each.Line.size() +
                Each.Result->Text.size() + Each.Result->Complaint.size();
  if (MemoSize > MaxMemoSize) {
    Memo.clear();
    MemoSize = 0;
    ++MemoResets;
  }
}

void Session::answer(ArrayRef<StringRef> Lines) {
  for (size_t First = 0; First < Lines.size(); First += MaxBatch)
    answerBatch(Lines.drop_front(First).take_front(MaxBatch));
}

void Session::answerAsList(ArrayRef<StringRef> Lines) {
  if (Flags.Style != OutputStyle::Json)
    return answer(Lines);
  ListSeparator = "[";
  answer(Lines);
  ListSeparator.reset();
  Out << (Flags.Pretty ? "\n]\n" : "]\n");
}

void Session::printCounters(raw_ostream &To) const {
  Modules.printCounters(To);
  To << "batches: " << Batches << "\nmemo hits: " << MemoHits
     << "\nmemo resets: " << MemoResets << '\n';
}

} // namespace fastindex::tool
