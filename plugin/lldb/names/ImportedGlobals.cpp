#include "lldb/names/ImportedGlobals.h"
#include <set>

using namespace llvm;

namespace fastindex::plugin {

static uint64_t dieOf(const HostRow &Row) { return Row.Ref.ours().offset(); }

ImportedGlobals::ImportedGlobals(const JoinedDwarf &Joined,
                                 ArrayRef<HostRow> All)
    : Joined(Joined), ByUnit(Joined.Layout.size()) {
  for (const HostRow &Row : All)
    if (DieRef Ref = Row.Ref.ours(); !Ref.file() && !Ref.inTypes())
      ByUnit[Joined.unitOf(Ref.offset())].push_back(Row);
}

std::vector<HostRow> ImportedGlobals::of(uint32_t Unit,
                                         Declarations &Declared) const {
  std::vector<HostRow> Own, Shared;
  for (uint32_t Each : Joined.allImportsOf(Unit))
    append_range(Each < ByUnit.size() - Joined.UnitsTaken ? Own : Shared,
                 ByUnit[Each]);
  if (Shared.empty())
    return Own;
  // dwz may copy a constant to the shared file, and still leave it behind.
  std::set<uint64_t> Left;
  for (const HostRow &Row : concat<const HostRow>(ByUnit[Unit], Own))
    Left.insert(Declared.identityOf(dieOf(Row)));
  for (const HostRow &Row : Shared)
    if (Left.empty() || !Left.contains(Declared.identityOf(dieOf(Row))))
      Own.push_back(Row);
  return Own;
}

} // namespace fastindex::plugin
