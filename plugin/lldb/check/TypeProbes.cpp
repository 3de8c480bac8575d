#include "lldb/API/SBType.h"
#include "lldb/check/Probes.h"
#include "lldb/host/undeclared/DwarfParser.h"
#include "lldb/types/TemplateRepair.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::templates(Lab &) {
  // The classes of Templates.S, which have the same argument.
  constexpr uint64_t First = 0x0d, Second = 0x22, Third = 0x37;
  constexpr HostDie Refused{.Offset = Third,
                            .ToParent = 5,
                            .HasChildren = true,
                            .Abbrev = 2,
                            .Tag = dwarf::DW_TAG_structure_type};
  ProbeFile Probe("templates");
  if (Error E = Probe.open())
    return E;
  ModuleObjects Live(Probe.module());
  if (!Probe.module().GetTypeByID(First).IsValid() || !Live.SymbolFile)
    return createStringError("LLDB makes no type of the probe's class");
  if (Probe.module().GetTypeByID(Second).IsValid())
    return Error::success();

  if (Error E = seam::install(
          Class::TypeParser,
          access::typeParser(access::real(FileHandle(Live.SymbolFile)))))
    return E;
  Error Problem = createStringError("LLDB parses a type by another method");
  seam::Intercept Repair([&](const Call &C) {
    Returned Result = C.forward();
    if (C.Which != Method::ParseType)
      return Result;
    consumeError(std::exchange(
        Problem, DwarfParser::findMembers(C, Live.SymbolFile, Refused)));
    if (!Problem) {
      DwarfParser Parser(C);
      parseRepairingTemplates(Parser);
    }
    return Result;
  });
  std::string Name =
      StringRef(Probe.module().GetTypeByID(Third).GetName()).str();
  if (Problem)
    return Problem;
  return require(Name == "probe<void, 3>", "LLDB refuses the repaired class");
}

} // namespace fastindex::plugin
