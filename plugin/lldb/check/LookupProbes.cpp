#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/API/SBType.h"
#include "lldb/check/Probes.h"
#include "lldb/host/access/Debugger.h"
#include "lldb/host/access/debuginfo/FunctionSearch.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/undeclared/RegularExpression.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::functionScope(Lab &L) {
  ProbeModule &Plain = L.Plain;
  const char *Full = access::intern("probe_type::probe_method");
  bool Seen = false;
  Plain.record(
      [&] { Plain.module().FindFunctions(Full, lldb::eFunctionNameTypeAuto); },
      [&](const Call &C) {
        if (C.Which != Method::FunctionsByName)
          return;
        access::FunctionQuery Asked =
            access::readLookupInfo(asPointer<void>(C.Args[1]));
        Seen |= Asked.FullName == Full &&
                Asked.BaseName == access::intern("probe_method");
      });
  return require(Seen, "a function lookup has its scope elsewhere");
}

Error probe::functionSearch(Lab &L) {
  ProbeModule &Plain = L.Plain;
  bridge::FunctionSearchFacts Facts;
  Word Searched = 0;
  bool Pruned = false, Sound = true;
  Plain.record(
      [&] {
        Plain.module().FindFunctions("probe_type::probe_method",
                                     lldb::eFunctionNameTypeAuto);
      },
      [&](const Call &C) {
        if (C.Which == Method::FindFunctionsByName)
          Searched = uint8_t(C.Args[3]) == 1 ? C.Args[1] : 0;
        if (C.Which != Method::FunctionsByName)
          return;
        Sound &= C.Args[1] == Searched;
        const void *Info = asPointer<void>(C.Args[1]);
        access::FunctionQuery Asked = access::readLookupInfo(Info);
        access::LookupRules Rules = access::rulesOf(Info);
        Sound &= Rules.Prunes == (Asked.FullName != Asked.BaseName);
        Pruned |= Rules.Prunes;
        Facts.HasUnprunedLookup |=
            Rules.Language == lldb::eLanguageTypeObjC_plus_plus &&
            !Rules.Prunes;
      });
  lldb::SBCommandInterpreter Interpreter = L.Debugger.GetCommandInterpreter();
  Facts.InterpreterVptr = vptrOf(asWord(&unwrap<char>(Interpreter)));
  bridge::setFunctionSearchFacts(Facts);
  return require(Sound && Pruned && Facts.InterpreterVptr,
                 "LLDB searches functions by name in another way");
}

Error probe::functionCallback(Lab &L) {
  ProbeModule &Plain = L.Plain;
  bool Matched = false;
  Plain.record(
      [&] {
        Plain.module().FindFunctions("probe_method",
                                     lldb::eFunctionNameTypeMethod);
      },
      [&](const Call &C) {
        if (C.Which != Method::FunctionsByName || !canWatchMatches(C.Args))
          return;
        watchMatches(
            C.Args, [&] { Matched = true; },
            [&](const Arguments &Args) { seam::call(C.Of, C.Which, Args); });
      });
  return require(Matched, "a function lookup has its callback elsewhere");
}

Error probe::typeScope(Lab &L) {
  ProbeModule &Plain = L.Plain;
  if (!seam::layout().has(Method::TypesWithQuery))
    return Error::success();
  std::vector<access::TypeQuery> Asked;
  Plain.record(
      [&] {
        Plain.module().FindFirstType("probe_space::probe_type");
        Plain.module().FindTypes("probe_type");
      },
      [&](const Call &C) {
        if (C.Which == Method::TypesWithQuery)
          Asked.push_back(access::readTypeQuery(asPointer<void>(C.Args[1])));
      });
  return require(!Asked.empty() &&
                     Asked.front().Parent == access::intern("probe_space") &&
                     !Asked.front().WantsAll && !Asked.back().Parent &&
                     Asked.back().WantsAll,
                 "a type lookup has its scope elsewhere");
}

Error probe::regex(Lab &L) {
  constexpr StringLiteral Pattern = "^probe_(a|b)+";
  std::shared_ptr<const void> Good = bridge::share(
                                  access::compileRegex(L.Debugger, Pattern)),
                              Bad = bridge::share(
                                  access::compileRegex(L.Debugger, "("));
  if (!Good || !Bad)
    return createStringError("LLDB has no setting that takes a regex");
  if (!canReadRegex(asWord(Good.get())))
    return createStringError("a regex has its program elsewhere");
  lookup::Matches Read = readRegex(asWord(Good.get()), {});
  return require(Read.Pattern == Pattern && Read.IsValid &&
                     Read.IgnoresCase == false &&
                     !readRegex(asWord(Bad.get()), {}).IsValid,
                 "a regex has its flags elsewhere");
}

} // namespace fastindex::plugin
