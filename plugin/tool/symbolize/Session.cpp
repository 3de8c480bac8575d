#include "tool/symbolize/Session.h"
#include "fastindex/support/Text.h"
#include "support/RadixSort.h"
#include "tool/symbolize/Heap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>

using namespace llvm;

namespace fastindex::tool {

/// So many lines in a batch are worth some preparation.
static constexpr size_t Many = 1024;

struct Session::Job {
  StringRef Line;
  Request Asked;
  const Target *In = nullptr;
  /// Why the module could not be opened.
  std::string Failure;
  Reply *Result = nullptr;
};

Session::Reply Session::makeReply(const Job &For) const {
  auto Complain = [&](StringRef About, StringRef Problem) {
    return Flags.ToolName + ": error: '" + printableLine(About) +
           "': " + printable(Problem) + "\n";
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

/// Each share is in the order of addresses. The largest come first, so that no
/// thread is left alone with one at the end.
std::vector<std::vector<Session::Job *>>
Session::share(std::vector<Job> &Jobs) {
  std::vector<std::pair<uint64_t, Job *>> ByAddress;
  ByAddress.reserve(Jobs.size());
  for (Job &Each : Jobs)
    ByAddress.emplace_back(Each.Asked.Address.value_or(0), &Each);
  radixSort(ByAddress, [](const auto &Each) { return Each.first; });

  std::vector<std::vector<Job *>> Shares;
  DenseMap<std::pair<const Target *, size_t>, size_t> Filling;
  for (auto [Address, Each] : ByAddress) {
    const Target *In = Each->Asked.Address ? Each->In : nullptr;
    size_t Near = In ? In->Symbols->neighbourhoodOf(Address + In->Bias) : 0;
    // Threads that share a unit wait while one of them builds its tables.
    size_t MaxShare = In && In->Symbols->usesCodeMap() ? 256 : 2048;
    auto [Own, IsNew] = Filling.try_emplace({Each->In, Near});
    if (IsNew || Shares[Own->second].size() >= MaxShare) {
      Own->second = Shares.size();
      Shares.emplace_back();
    }
    Shares[Own->second].push_back(Each);
  }
  sort(Shares,
       [](const auto &A, const auto &B) { return A.size() > B.size(); });
  return Shares;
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

  std::vector<std::vector<Job *>> Shares = share(Jobs);
  parallelFor(Shares.size(), [&](size_t I) {
    for (Job *Each : Shares[I]) {
      // Another core has made it.
      __builtin_prefetch(Each->Result, /*rw=*/1);
      *Each->Result = makeReply(*Each);
    }
  });
  Modules.printWarnings();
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

/// If many lines are all for one module, its tables are built while they are
/// parsed.
Task Session::prepareEarly(const Target &First, size_t NumLines) const {
  if (Flags.Object.empty() || NumLines < Many || threadLimit() == 1)
    return {};
  return Task::start([&Symbols = *First.Symbols, NumLines] {
    expectAllocations();
    Symbols.prepare(NumLines, /*ForData=*/false);
  });
}

size_t Session::answerBatch(ArrayRef<StringRef> Lines) {
  if (Lines.size() >= Many)
    expectAllocations();
  if (!Batches++)
    Memo = StringMap<Reply>(Lines.size());
  std::vector<const Reply *> Replies;
  Replies.reserve(Lines.size());
  std::vector<Job> Jobs;
  Jobs.reserve(Lines.size());
  Task Preparing;
  // A module's failure is told only once, so that reply is not for the memo.
  std::deque<Reply> Failures;
  for (StringRef Line : Lines) {
    if (Modules.isFull() && !Jobs.empty() &&
        Request::parse(Line, Flags).Module != Jobs.back().Asked.Module)
      break;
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
    if (New.In && Jobs.size() == 1)
      Preparing = prepareEarly(*New.In, Lines.size());
    if (New.In && New.In->Gnu)
      New.In->Gnu->settle(Asked);
    New.Result = New.Failure.empty() ? &Memo[Line] : &Failures.emplace_back();
    Replies.push_back(New.Result);
  }
  Preparing.finish();
  run(Jobs);
  for (const Reply *Each : Replies)
    write(*Each);
  Out.flush();

  for (const Job &Each : Jobs)
    MemoSize += sizeof(StringMapEntry<Reply>) + Each.Line.size() +
                Each.Result->Text.size() + Each.Result->Complaint.size();
  Modules.trim();
  if (MemoSize > std::min<uint64_t>(MaxMemoSize, Flags.CacheSize / 4)) {
    Memo.clear();
    MemoSize = 0;
    ++MemoResets;
  }
  return Replies.size();
}

void Session::answer(ArrayRef<StringRef> Lines) {
  while (!Lines.empty())
    Lines = Lines.drop_front(answerBatch(Lines.take_front(MaxBatch)));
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
  Modules.printOtherCounters(To);
}

} // namespace fastindex::tool
