#include "index/DieWalk.h"

using namespace llvm;

namespace fastindex {

/// Room is made for a window at a time, so the loop checks no capacity.
static constexpr uint64_t WindowSize = 64 << 10;

/// Which list a DIE joins is a coin toss to the branch predictor, so every DIE
/// is written to both, and only the counts depend on it. Returns false with
/// \p Position at a DIE that cannot be read.
bool DieWalk::walkWindow(Cursor &Position, uint64_t Stop,
                         const ScanPlan &Plan) {
  Cursor In = Position;
  const WalkStep *Steps = Plan.Walk.data();
  uint32_t *Granule = Granules.data(), *Scope = &Scopes[Depth];
  const uint32_t *Outermost = Scopes.data();
  WalkedDie *Candidate = Candidates.end(), *Target = Targets.data();
  uint32_t NumTargets = Targets.size();
  uint64_t Offset = In.offset();
  do {
    Offset = In.offset();
    uint64_t Code = In.uleb();
    if (LLVM_UNLIKELY(Code >= 128 && Code >= Plan.Walk.size())) {
      In.fail();
      break;
    }
    const WalkStep &Step = Steps[Code];
    In.advance(Step.FixedSize);

    WalkedDie Die{static_cast<uint32_t>(Offset), *Scope};
    auto Keep = static_cast<uint32_t>(static_cast<int32_t>(Step.Keep));
    Scope[1] = (Die.Scope & Keep) | (NumTargets << scope::FlagBits & ~Keep) |
               Step.Gain;
    Scope += Step.DepthChange;
    *Candidate = Die;
    Candidate += (Die.Scope & Step.CandidateIf) != 0;
    Target[NumTargets] = Die;
    NumTargets += (Die.Scope & Step.TargetIf) != 0;
    Granule[Offset >> GranuleBits] = NumTargets;

    if (Step.Size != WalkStep::Fixed) {
      if (Step.Size == WalkStep::Undefined)
        In.fail();
      else
        Plan.Abbrevs.skipSteps(In, Plan.Abbrevs.all()[Code].FirstStep);
    }
  } while (In.offset() < Stop && Scope > Outermost + 1);

  Candidates.resize_for_overwrite(Candidate - Candidates.data());
  Targets.resize_for_overwrite(NumTargets);
  Depth = Scope - Outermost;
  if (In.failed()) {
    Position.advance(Offset - Position.offset());
    return false;
  }
  Position = In;
  return true;
}

Error DieWalk::run(const UnitReader &Reader, const ScanPlan &Plan,
                   Progress &Meter) {
  const Unit &U = Reader.unit();
  const Sections &File = Reader.file().sections();
  if (U.size() > MaxUnitSize)
    return Reader.error(U.Offset, "the unit is larger than the limit of 2 GiB");
  Candidates.clear();
  Targets.clear();
  Granules.resize(std::max(Granules.size(), (U.size() >> GranuleBits) + 1));
  // The root is at depth 1, so that a null in its place stays in the array.
  Scopes = {0, scope::Any};
  Depth = 1;

  Cursor In(File[U.Section].slice(U.Offset, U.size()), U.FirstDie - U.Offset,
            File.LittleEndian);
  uint64_t Reported = 0;
  for (bool More = !In.atEnd(); More; More = !In.atEnd() && Depth > 1) {
    uint64_t Window = std::min(WindowSize, U.size() - In.offset());
    Candidates.reserve(Candidates.size() + Window);
    Targets.reserve(Targets.size() + Window);
    Scopes.resize_for_overwrite(Depth + Window + 1);
    if (!walkWindow(In, In.offset() + Window, Plan))
      return Reader.badDie(U.Offset + In.offset());
    if (Depth > UnitReader::MaxDepth)
      return Reader.tooDeep(U.Offset + In.offset());
    if (Targets.size() >> (32 - scope::FlagBits))
      return Reader.error(U.Offset, "the unit has too many DIEs");
    if (Error E =
            Meter.advance(In.offset() - std::exchange(Reported, In.offset())))
      return E;
  }
  return Meter.advance(U.size() - Reported);
}

} // namespace fastindex
