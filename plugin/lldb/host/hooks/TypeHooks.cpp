#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/undeclared/DwarfParser.h"

namespace fastindex::plugin::bridge {

Returned onParseType(Hooks &Target, const Call &C) {
  DwarfParser Parser(C);
  if (!Parser.hasDie())
    return C.forward();
  Target.parseType(Parser);
  return C.Args[0];
}

bool watchesTypes() { return seam::vtable(Class::TypeParser).size(); }

} // namespace fastindex::plugin::bridge
