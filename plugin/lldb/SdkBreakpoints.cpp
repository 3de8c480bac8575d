#include "lldb/SdkBreakpoints.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"
#include "lldb/Core/Module.h"
#include "lldb/Symbol/CompileUnit.h"
#include "lldb/Symbol/SymbolFile.h"

using namespace lldb_private;

namespace fastindex::plugin::sdk {
namespace {

struct ResolverAccess : BreakpointResolverFileLine {
  static constexpr auto Location = &ResolverAccess::m_location_spec;
};

struct LocationAccess : SourceLocationSpec {
  static constexpr auto Where = &LocationAccess::m_declaration;
};

} // namespace

LineQuery readLineQuery(LineResolver &Resolver) {
  const SourceLocationSpec &Location = Resolver.*ResolverAccess::Location;
  const Declaration &Where = Location.*LocationAccess::Where;
  return {pathOf(Where.GetFile()), Where.GetLine(), Location.GetCheckInlines()};
}

SymbolFile *symbolFileOf(const SymbolContext &Context) {
  return Context.module_sp ? Context.module_sp->GetSymbolFile() : nullptr;
}

std::vector<CompileUnit *> compileUnits(SymbolFile &File) {
  std::vector<CompileUnit *> Units(File.GetNumCompileUnits());
  for (size_t I = 0; I < Units.size(); ++I)
    Units[I] = File.GetCompileUnitAtIndex(I).get();
  return Units;
}

uint64_t unitIndex(const CompileUnit &Unit) { return Unit.GetID(); }

bool parseLineTable(SymbolFile &File, CompileUnit &Unit) {
  return File.ParseLineTable(Unit);
}

/// The address has no section, so no line entry is found for it.
static CompileUnit *resolve(SymbolFile &File, uint64_t FileAddress,
                            lldb::SymbolContextItem Scope) {
  Address Where;
  Where.SetOffset(FileAddress);
  // This makes the context, whose constructor liblldb hides.
  lldb::SBSymbolContext Holder;
  Holder.SetModule(lldb::SBModule());
  auto &Context = unwrap<SymbolContext>(Holder);
  File.ResolveSymbolContext(Where, Scope, Context);
  return Context.comp_unit;
}

CompileUnit *unitAt(SymbolFile &File, uint64_t Address) {
  return resolve(File, Address, lldb::eSymbolContextCompUnit);
}

void findFunctionAt(SymbolFile &File, uint64_t Address) {
  resolve(File, Address, lldb::eSymbolContextFunction);
}

} // namespace fastindex::plugin::sdk
