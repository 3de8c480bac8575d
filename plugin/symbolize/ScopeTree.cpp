#include "fastindex/symbolize/ScopeTree.h"
#include "symbolize/OnDemand.h"
#include "symbolize/Outline.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace fastindex {

using Node = Outline::Node;
static constexpr size_t NoParent = Outline::NoParent;

struct ScopeTree::Content {
  /// The nodes from First to the next part's First are DIEs of one unit.
  struct Part {
    const DwarfUnit *Unit;
    size_t First;
  };

  std::vector<Node> Nodes;
  std::vector<Part> Parts;
  /// For each imported unit, the node that stands in for its root.
  DenseMap<const DwarfUnit *, size_t> Hosts;
  AddressMap Functions;
  /// Every DIE of a unit, which only parentsOf needs.
  LazyMap<const DwarfUnit *, std::vector<Node>> AllDies;

  Die dieOf(size_t Index) const {
    auto After = partition_point(
        Parts, [&](const Part &Each) { return Each.First <= Index; });
    return {*After[-1].Unit, Nodes[Index].Offset};
  }

  void appendChain(size_t Index, Scopes &Out) const {
    for (; Index != NoParent; Index = Nodes[Index].Parent)
      Out.push_back(dieOf(Index));
  }
};

ScopeTree::ScopeTree(const DwarfUnit &Unit)
    : Tree(std::make_unique<Content>()) {
  ++Unit.program().counters().ScopeTrees;
  Outline Whole = Outline::scan(Unit);
  Tree->Parts.push_back({&Unit, 0});
  std::vector<Outline::Import> Pending(Whole.Imports.rbegin(),
                                       Whole.Imports.rend());
  while (!Pending.empty()) {
    Outline::Import Next = Pending.back();
    Pending.pop_back();
    if (Next.Unit == &Unit ||
        !Tree->Hosts.insert({Next.Unit, Next.Parent}).second)
      continue;
    const Outline &Part =
        ensure(Next.Unit->Imported, [&] { return Outline::scan(*Next.Unit); });
    size_t First = Whole.Nodes.size();
    auto Place = [&](size_t Own) {
      return Own ? First + Own - 1 : Next.Parent;
    };
    if (Part.Nodes.size() > 1)
      Tree->Parts.push_back({Next.Unit, First});
    for (const Node &Each : drop_begin(Part.Nodes))
      Whole.Nodes.push_back({Each.Offset, Place(Each.Parent)});
    for (const Span &Each : Part.Code)
      Whole.Code.push_back({Each.Range, Place(Each.Owner)});
    for (const Outline::Import &Each : reverse(Part.Imports))
      Pending.push_back({Each.Unit, Place(Each.Parent)});
  }
  Tree->Nodes.assign(Whole.Nodes.begin(), Whole.Nodes.end());
  Tree->Functions = AddressMap::nested(Whole.Code);
}

ScopeTree::ScopeTree(ScopeTree &&) noexcept = default;
ScopeTree &ScopeTree::operator=(ScopeTree &&) noexcept = default;
ScopeTree::~ScopeTree() = default;

ScopeTree::Scopes ScopeTree::callsAt(uint64_t Address) const {
  Scopes Calls;
  for (size_t Index = Tree->Functions.find(Address).value_or(NoParent);
       Index != NoParent; Index = Tree->Nodes[Index].Parent) {
    Die Scope = Tree->dieOf(Index);
    if (Scope.isFunction())
      Calls.push_back(Scope);
    if (Scope.tag() == dw::DW_TAG_subprogram)
      break;
  }
  return Calls;
}

std::vector<AddressRange> ScopeTree::callRanges() const {
  std::vector<AddressRange> Ranges;
  append_range(Ranges, map_range(Tree->Functions.spans(),
                                 [](const Span &Each) { return Each.Range; }));
  return Ranges;
}

ScopeTree::Scopes ScopeTree::scopesAt(uint64_t Address) const {
  std::optional<uint64_t> Function = Tree->Functions.find(Address);
  if (!Function)
    return {};
  // Blocks are not in the map. The nodes below a function follow it.
  size_t Innermost = *Function;
  SmallVector<AddressRange, 8> Ranges;
  for (size_t Index = Innermost + 1;
       Index < Tree->Nodes.size() && Tree->Nodes[Index].Parent >= Innermost;
       ++Index) {
    Ranges.clear();
    if (Tree->dieOf(Index).ranges(Ranges) &&
        any_of(Ranges, [&](AddressRange R) { return R.contains(Address); }))
      Innermost = Index;
  }
  Scopes All;
  Tree->appendChain(Innermost, All);
  return All;
}

static std::vector<Node> listDies(const DwarfUnit &Unit) {
  std::vector<Node> All = {{Unit.root().offset(), NoParent}};
  std::vector<size_t> Path = {0};
  Unit.root().walk([&](Die Each, size_t Depth) {
    Path.resize(Depth);
    All.push_back({Each.offset(), Path.back()});
    Path.push_back(All.size() - 1);
    return true;
  });
  return All;
}

ScopeTree::Scopes ScopeTree::parentsOf(Die Child) const {
  if (!Child)
    return {};
  const DwarfUnit &Home = Child.unit();
  auto Host = Tree->Hosts.find(&Home);
  if (Host == Tree->Hosts.end() && &Home != Tree->Parts.front().Unit)
    return {};
  const std::vector<Node> &All = *ensure(Tree->AllDies[&Home], [&] {
    return std::make_unique<std::vector<Node>>(listDies(Home));
  });
  auto Found = partition_point(
      All, [&](const Node &Each) { return Each.Offset < Child.offset(); });
  if (Found == All.begin() || Found == All.end() ||
      Found->Offset != Child.offset())
    return {};
  Scopes Parents;
  for (size_t Index = Found->Parent; Index; Index = All[Index].Parent)
    Parents.emplace_back(Home, All[Index].Offset);
  Tree->appendChain(Host == Tree->Hosts.end() ? 0 : Host->second, Parents);
  return Parents;
}

} // namespace fastindex
