// What LLDB does not find once dwz has moved it to a partial unit. Each would
// need room in a DIE that the join cannot make, so it is supplied when LLDB
// first reads that part.

#include "lldb/host/access/debuginfo/Function.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/hooks/HookTable.h"
#include <mutex>

namespace fastindex::plugin::bridge {

Returned onParseBlocks(Hooks &Target, const Call &C) {
  MovedDwarf *Moved = Target.movedDwarf(FileHandle(C.Args[0]));
  if (!Moved)
    return C.forward();
  std::lock_guard Lock(access::moduleMutex(C.arg<access::SymbolFile>(0)));
  Returned Result = C.forward();
  access::setInlinedFiles(
      C.arg<access::Function>(1), [&](uint64_t Die, uint64_t &Number) {
        std::optional<uint64_t> Found = Moved->Declared.inlinedFileOf(Die);
        Number = Found.value_or(0);
        return Found.has_value();
      });
  return Result;
}

/// The first DIE from which LLDB makes a namespace decides whether it is
/// inline, and it makes none before it has asked for a type system.
Returned onGetTypeSystem(Hooks &Target, const Call &C) {
  if (MovedDwarf *Moved = Target.movedDwarf(FileHandle(C.Args[1]))) {
    auto &File = C.arg<access::SymbolFile>(1);
    std::lock_guard Lock(access::moduleMutex(File));
    for (uint64_t Die : std::exchange(Moved->InlineNamespaces, {}))
      access::makeScopeAt(File, Die);
  }
  return C.forward();
}

} // namespace fastindex::plugin::bridge
