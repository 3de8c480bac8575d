// Where a DIE begins depends on the one before, so a plain walk leaves the
// processor waiting on two loads a DIE. Each window is therefore walked in two
// lanes at once. The second begins in the middle, at an arbitrary byte, and
// reads nonsense until it happens on a real DIE; from then on it is right. Its
// list is used only from a DIE that the first lane has also reached.
//
// Whether a DIE joins a list is a coin toss to the branch predictor, so every
// DIE is written, and only the count depends on it.

#include "index/scan/DieWalk.h"

using namespace llvm;

namespace fastindex {

/// Room is made for a window at a time, so the loops check no capacity.
static constexpr uint64_t WindowSize = 30 << 10;
static_assert(WindowSize <= INT16_MAX, "a lane's depth has to fit");
/// Below this, a second lane would not find its feet in time.
static constexpr uint64_t TwoLanesFrom = 2 << 10;
/// How often progress is reported, and a cancellation noticed.
static constexpr uint64_t ReportEvery = 256 << 10;

namespace {

/// Its depth counts from where it began.
struct Lane {
  WalkState At;
  WalkState *Out;

  uint32_t offset() const { return At.offset(); }
  LLVM_ATTRIBUTE_ALWAYS_INLINE void pass(uint16_t Code, uint8_t IsListed,
                                         WalkState Next) {
    *Out = At + WalkState::of(0, Code, 0);
    *this = {Next, Out + IsListed};
  }
};

struct Stepper {
  Bytes Data;
  bool LittleEndian;
  const ScanPlan &Plan;
  const WalkStep *Steps = Plan.Walk.data();

  /// Steps over one DIE. At one that cannot be read, stays and returns false.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool operator()(Lane &At) const {
    Cursor In(Data, At.offset(), LittleEndian);
    if (In.atEnd())
      LLVM_BUILTIN_UNREACHABLE;
    uint64_t Code = In.uleb();
    if (LLVM_UNLIKELY(Code >= 128 && Code >= Plan.Walk.size()))
      return false;
    const WalkStep &Step = Steps[Code];
    In.advance(Step.FixedSize);
    if (LLVM_UNLIKELY(Step.Size != WalkStep::Fixed)) {
      if (Step.Size == WalkStep::Undefined)
        return false;
      if (Step.Size == WalkStep::OneBlock) {
        In.skip(In.uleb());
        In.advance(Step.AfterBlock);
      } else {
        Plan.Abbrevs.skipSteps(In, Plan.Abbrevs.all()[Code].FirstStep);
      }
    }
    if (LLVM_UNLIKELY(In.failed()))
      return false;
    At.pass(Code, Step.IsListed,
            WalkState::of(In.offset(), 0,
                          int16_t(At.At.depth() + Step.DepthChange)));
    return true;
  }
};

/// Steps both lanes for as long as each is at a plain DIE that ends before its
/// limit.
LLVM_ATTRIBUTE_ALWAYS_INLINE void stepPlain(const uint8_t *Data,
                                            const PlainSteps &Steps, Lane &A,
                                            uint32_t LimitA, Lane &B,
                                            uint32_t LimitB) {
  while (true) {
    uint8_t CodeA = Data[A.offset()], CodeB = Data[B.offset()];
    // Hardware prefetch stops at each page of a mapped file.
    __builtin_prefetch(Data + A.offset() + WindowSize);
    __builtin_prefetch(Data + B.offset() + WindowSize);
    WalkState NextA = A.At + Steps.Advance[CodeA],
              NextB = B.At + Steps.Advance[CodeB];
    if (NextA.offset() >= LimitA || NextB.offset() >= LimitB)
      return;
    uint8_t ListsA = Steps.IsListed[CodeA], ListsB = Steps.IsListed[CodeB];
    A.pass(CodeA, ListsA, NextA);
    B.pass(CodeB, ListsB, NextB);
  }
}

} // namespace

LLVM_ATTRIBUTE_NOINLINE DieWalk::WindowEnd
DieWalk::walkWindow(Bytes Data, bool LittleEndian, const ScanPlan &Plan,
                    uint64_t Stop) {
  Stepper Step{Data, LittleEndian, Plan};
  // A guess that sees no further than the window cannot take quadratic time.
  Stepper Guess{Data.take_front(Stop), LittleEndian, Plan};
  uint64_t Size = Stop - Position;
  uint64_t Middle = Size < TwoLanesFrom ? Stop : Position + Size / 2;
  uint64_t GuessStop = Stop - std::min<uint64_t>(Stop - Middle, 256);
  Listed.resize_for_overwrite(2 * Size);
  WalkState *Guessed = Listed.data() + Size;
  Lane First{{Position}, Listed.data()}, Second{{Middle}, Guessed};

  bool IsGood = true;
  for (unsigned Restarts = 0;
       First.offset() < Middle && Second.offset() < GuessStop;) {
    stepPlain(Data.data(), Plan.Plain, First, Middle, Second, GuessStop);
    if (LLVM_UNLIKELY(!Step(First)))
      break;
    if (LLVM_UNLIKELY(!Guess(Second)))
      Second = {{++Restarts < 64 ? Second.offset() + 1 : Stop}, Guessed};
  }
  while (IsGood && First.offset() < Middle)
    IsGood = Step(First);
  while (IsGood && Guessed != Second.Out && Guessed->offset() != First.offset())
    if (Guessed->offset() < First.offset())
      ++Guessed;
    else
      IsGood = Step(First);

  Position = First.offset();
  int32_t Base = std::exchange(Depth, Depth + First.At.depth());
  bool IsOpen = classify({Listed.data(), First.Out}, Base, Plan) && Depth > 0;
  if (IsOpen && IsGood && Guessed != Second.Out) {
    Base = Depth - Guessed->depth();
    Position = Second.offset();
    Depth = Base + Second.At.depth();
    IsOpen = classify({Guessed, Second.Out}, Base, Plan) && Depth > 0;
  }
  // What follows the root's last child is not read, so it cannot be damaged.
  if (!IsGood && (IsOpen || Position == Root))
    return WindowEnd::BadDie;
  return IsOpen && Position < Data.size() ? WindowEnd::More
                                          : WindowEnd::EndOfUnit;
}

/// Returns false on reaching a DIE outside the root, or one that nests too
/// deep.
LLVM_ATTRIBUTE_NOINLINE bool DieWalk::classify(ArrayRef<WalkState> Dies,
                                               int32_t BaseDepth,
                                               const ScanPlan &Plan) {
  Candidates.reserve(Candidates.size() + Dies.size());
  Targets.reserve(Targets.size() + Dies.size());
  const ScopeStep *Steps = Plan.Scopes.data();
  uint32_t *Granule = Granules.data(), *Scope = Scopes.data();
  WalkedDie *Candidate = Candidates.end(), *Target = Targets.data();
  size_t NumTargets = Targets.size();
  bool IsOpen = true;
  for (WalkState Each : Dies) {
    ptrdiff_t DieDepth = ptrdiff_t(BaseDepth) + Each.depth();
    // One comparison serves both ends of the range.
    if (LLVM_UNLIKELY(size_t(DieDepth - 1) >= UnitReader::MaxDepth - 1)) {
      if (DieDepth > 0 && Plan.Walk[Each.code()].DepthChange > 0)
        TooDeep = Each.offset();
      IsOpen = DieDepth > 0 ? !TooDeep : Each.offset() == Root;
      if (!IsOpen)
        break;
    }
    const ScopeStep &Step = Steps[Each.code()];
    WalkedDie Die{Each.offset(), Scope[DieDepth]};
    auto Keep = static_cast<uint32_t>(static_cast<int32_t>(Step.Keep));
    uint32_t Inner = (Die.Scope & Keep) |
                     (NumTargets << scope::FlagBits & ~Keep) | Step.Gain;
    bool IsCandidate = Die.Scope & Step.CandidateIf,
         IsTarget = Die.Scope & Step.TargetIf;
    Scope[DieDepth + 1] = Inner;
    *Candidate = Die;
    Candidate += IsCandidate;
    Target[NumTargets] = Die;
    NumTargets += IsTarget;
    Granule[Die.Offset >> GranuleBits] = NumTargets;
  }
  Candidates.resize_for_overwrite(Candidate - Candidates.data());
  Targets.resize_for_overwrite(NumTargets);
  return IsOpen;
}

Error DieWalk::run(const UnitReader &Reader, const ScanPlan &Plan,
                   Progress &Meter) {
  const Unit &U = Reader.unit();
  const Sections &File = Reader.file().sections();
  Candidates.clear();
  Targets.clear();
  Granules.resize(std::max(Granules.size(), (U.size() >> GranuleBits) + 1));
  Scopes = {scope::Any};
  Depth = 0;
  TooDeep.reset();
  Root = Position = U.FirstDie - U.Offset;

  Bytes Data = File[U.Section].slice(U.Offset, U.size());
  uint64_t Reported = 0;
  for (bool More = Position < Data.size(); More;) {
    uint64_t Window = std::min(WindowSize, Data.size() - Position);
    // The last DIE may reach beyond the window, but no other begins there.
    Scopes.resize_for_overwrite(Depth + Window + 1);
    WindowEnd End =
        walkWindow(Data, File.LittleEndian, Plan, Position + Window);
    if (End == WindowEnd::BadDie)
      return Reader.badDie(U.Offset + Position);
    if (TooDeep)
      return Reader.tooDeep(U.Offset + *TooDeep);
    if (Targets.size() >> (32 - scope::FlagBits))
      return Reader.error(U.Offset, "the unit has too many DIEs");
    More = End == WindowEnd::More;
    if (Position - Reported >= ReportEvery)
      if (Error E = Meter.advance(Position - std::exchange(Reported, Position)))
        return E;
  }
  return Meter.advance(U.size() - Reported);
}

} // namespace fastindex
