// What the scan does with each abbreviation, decided once for a table so that
// the loop over DIEs looks at neither tags nor attributes.

#ifndef FASTINDEX_PLUGIN_INDEX_SCAN_SCANPLAN_H
#define FASTINDEX_PLUGIN_INDEX_SCAN_SCANPLAN_H

#include "fastindex/dwarf/Abbrev.h"
#include "fastindex/index/Rules.h"

namespace fastindex {

/// A DIE's surroundings: these flags, and above them the number of its parent.
namespace scope {
enum : uint8_t {
  Any = 1,
  /// In a compile unit, and in no function.
  Global = 2,
  InClass = 4,
  /// The next two look through anonymous namespaces.
  NamedParent = 8,
  TopLevel = 16,
};
constexpr unsigned FlagBits = 5;
} // namespace scope

/// What a DIE has, itself or through its origins.
namespace trait {
enum : uint8_t {
  HasAddress = 1,
  HasLocation = 2,
  IsMethod = 4,
  /// Linkage names along the chain differ, so none is a safe key.
  ManyLinkageNames = 8,
  /// The chain may fork or cycle; it was followed by OriginChain.
  Irregular = 16,
  Resolved = 32,
};
} // namespace trait

enum class DieRole : uint8_t {
  None,
  Function,
  Type,
  Namespace,
  Variable,
  Member
};

/// An offset in the unit, an abbreviation code and a depth, in one register.
struct WalkState {
  uint64_t Bits;

  static WalkState of(uint32_t Offset, uint16_t Code, int16_t Depth) {
    return {Offset | uint64_t(Code) << 32 | uint64_t(Depth) << 48};
  }
  WalkState operator+(WalkState Other) const { return {Bits + Other.Bits}; }
  uint32_t offset() const { return Bits; }
  uint16_t code() const { return Bits >> 32; }
  int16_t depth() const { return int16_t(Bits >> 48); }
};

/// How to step over a DIE.
struct WalkStep {
  enum Kind : uint8_t { Fixed, OneBlock, Variable, Undefined };

  uint16_t FixedSize = 0, AfterBlock = 0;
  int16_t DepthChange = 0;
  uint8_t IsListed = 0;
  Kind Size = Undefined;
};

/// The steps over DIEs that have a one-byte code and a fixed size, as most do,
/// by their first byte. Each is one addition to a WalkState.
struct PlainSteps {
  /// Leads beyond the end of any unit, so one comparison finds both.
  static constexpr WalkState NotPlain = {uint64_t(1) << 31};

  std::array<WalkState, 256> Advance;
  std::array<uint8_t, 256> IsListed;
};

/// What a listed DIE means for its children, and which lists it joins.
struct ScopeStep {
  /// The children's scope keeps these bits, sign-extended, and gains those.
  int8_t Keep = 0;
  uint8_t Gain = 0;
  /// Scope flags under which the DIE may be an origin or a parent...
  uint8_t TargetIf = 0;
  /// ...and under which it may have rows.
  uint8_t CandidateIf = 0;
};

struct ReadStep {
  enum Field : uint8_t { Ignored, Name, Linkage, Origin, Declaration };

  /// The fixed-size attributes before this one.
  uint16_t Skip;
  dw::Form Form;
  Field Into;
  /// An implicit constant, as far as a flag cares.
  bool IsNonZero;
};

/// What the second pass needs for a DIE that the first one kept.
struct ReadPlan {
  uint32_t FirstStep = 0;
  uint16_t NumSteps = 0;
  DieRole Role = DieRole::None;
  uint8_t Traits = 0;
  /// A function that begins with a `DW_FORM_ref4` to its origin and has no name
  /// of its own: an inlined instance, the most common DIE to have rows.
  bool IsInstance : 1 = false;
  /// It refers to another DIE, which may have another parent.
  bool HasReference : 1 = false;
  /// Its own name wins over its origin's.
  bool KeepsName : 1 = false;
  bool KeepsLinkage : 1 = false;
};

bool isClassTag(dw::Tag Tag);
uint8_t traitOf(dw::Attribute Name);

class ScanPlan {
public:
  /// Replaces the content, and reuses the memory.
  llvm::Error compile(const Sections &File, uint64_t Offset, Encoding Params,
                      Rules Lldb);

  AbbrevTable Abbrevs;
  /// By code. Every one-byte code has an entry; 0 is the end of a child list.
  std::vector<WalkStep> Walk;
  PlainSteps Plain;
  std::vector<ScopeStep> Scopes;
  std::vector<ReadPlan> Reads;
  std::vector<ReadStep> ReadSteps;

private:
  struct Survey;
  Survey compileReads(const Abbrev &Kind, Encoding Params, Rules Lldb,
                      ReadPlan &Plan);
};

} // namespace fastindex

#endif
