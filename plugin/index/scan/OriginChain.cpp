#include "index/scan/OriginChain.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {
namespace {

struct Die {
  const UnitOutline *Outline = nullptr;
  uint64_t Offset = 0;

  explicit operator bool() const { return Outline; }
  bool operator==(const Die &) const = default;
  const UnitReader &reader() const { return Outline->Reader; }
  bool inClass() const {
    return Outline->InClass[Offset - reader().unit().Offset];
  }
};

using Attributes = SmallVector<std::pair<Attribute, FormValue>, 12>;

class ChainWalker {
public:
  explicit ChainWalker(ScannedFile &File) : File(File) {}

  Expected<Die> dieAt(DieAddress Address) {
    if (!Address.In)
      return Die();
    Expected<const UnitOutline &> Outline = File.outlineOf(*Address.In);
    if (!Outline)
      return Outline.takeError();
    if (!Outline->Starts[Address.Offset - Address.In->Offset])
      return Die();
    return Die{&*Outline, Address.Offset};
  }

  Error merge(Die Start) {
    Pending = Seen = {Start};
    while (!Pending.empty())
      if (Error E = visit(Pending.pop_back_val()))
        return E;
    return Error::success();
  }

  /// LLDB follows only the first reference of each DIE for this.
  Error findMethod(Die Current) {
    Result.ChainLength = std::exchange(Steps, 0);
    for (Seen.clear(); Current && !is_contained(Seen, Current);) {
      if (Current.inClass()) {
        Result.Traits |= trait::IsMethod;
        break;
      }
      Seen.push_back(Current);
      Attributes All;
      if (Error E = read(Current, All))
        return E;
      Die Next;
      for (Attribute Link :
           {DW_AT_specification, DW_AT_abstract_origin, DW_AT_signature}) {
        auto *Found = find_if(All, [&](auto &A) { return A.first == Link; });
        if (Next || Found == All.end() ||
            (Link == DW_AT_signature && !File.rules().FollowsSignatures))
          continue;
        if (Error E = follow(Current, Found->second).moveInto(Next))
          return E;
      }
      Current = Next;
    }
    return Error::success();
  }

  MergedDie Result;

private:
  Error read(Die D, Attributes &All) {
    if (++Steps > MaxChainLength)
      return D.reader().error(
          D.Offset, "a chain of references is longer than the limit of " +
                        Twine(MaxChainLength));
    return D.reader()
        .readDie(D.Offset,
                 [&](Attribute Name, const FormValue &Value) {
                   All.emplace_back(Name, Value);
                 })
        .takeError();
  }

  Expected<Die> follow(Die From, const FormValue &Value) {
    Expected<DieAddress> Target = From.reader().reference(Value, From.Offset);
    if (!Target)
      return Target.takeError();
    return dieAt(*Target);
  }

  Error visitOrigin(Die From, const FormValue &Value) {
    Die Origin;
    if (Error E = follow(From, Value).moveInto(Origin))
      return E;
    if (Origin && !File.rules().OriginsComeLast)
      return visit(Origin);
    if (Origin && !is_contained(Seen, Origin)) {
      Seen.push_back(Origin);
      Pending.push_back(Origin);
    }
    return Error::success();
  }

  Error visit(Die D) {
    Attributes All;
    if (Error E = read(D, All))
      return E;
    for (const auto &[Name, Value] : All) {
      Result.Traits |= traitOf(Name);
      switch (Name) {
      case DW_AT_name:
        if (Error E = D.reader().string(Value, D.Offset).moveInto(Result.Name))
          return E;
        break;
      case DW_AT_linkage_name:
      case DW_AT_MIPS_linkage_name:
        if (Result.Linkage)
          Result.Traits |= trait::ManyLinkageNames;
        if (Error E =
                D.reader().string(Value, D.Offset).moveInto(Result.Linkage))
          return E;
        break;
      case DW_AT_specification:
      case DW_AT_abstract_origin:
        if (Error E = visitOrigin(D, Value))
          return E;
        break;
      default:
        break;
      }
    }
    return Error::success();
  }

  ScannedFile &File;
  SmallVector<Die, 4> Pending, Seen;
  size_t Steps = 0;
};

} // namespace

Expected<MergedDie> mergeOrigins(ScannedFile &File, DieAddress Start) {
  ChainWalker Walker(File);
  Die First;
  if (Error E = Walker.dieAt(Start).moveInto(First))
    return E;
  if (!First)
    return MergedDie();
  if (Error E = Walker.merge(First))
    return E;
  if (Error E = Walker.findMethod(First))
    return E;
  return Walker.Result;
}

} // namespace fastindex
