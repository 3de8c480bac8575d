#include "lldb/API/SBSymbolContextList.h"
#include "lldb/API/SBType.h"
#include "lldb/check/Probes.h"
#include "lldb/host/access/Debugger.h"
#include "lldb/host/access/Queries.h"
#include "lldb/host/bridge/Keeping.h"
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
