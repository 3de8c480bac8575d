#include "lldb/API/SBFunction.h"
#include "lldb/API/SBSymbol.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/check/Probes.h"
#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/symtab/MemberCheck.h"
#include "lldb/host/access/symtab/SymbolContextList.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/hooks/SymtabFiller.h"
#include "lldb/symbols/SymbolLoader.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::symbolClasses(Lab &) {
  ProbeFile Symbols("symbols");
  if (Error E = Symbols.open())
    return E;
  lldb::SBSymbol First = Symbols.module().GetSymbolAtIndex(0);
  for (auto [Of, Object] :
       {std::pair{Class::BareSymbolFile,
                  ModuleObjects(Symbols.module()).SymbolFile},
        {Class::Symbol, First ? asWord(&unwrap<char>(First)) : 0}})
    if (Error E = seam::install(Of, Object))
      return E;
  access::Problem Wrong = access::checkSymtabMembers(Symbols.module());
  return require(!Wrong, Wrong);
}

Error probe::symbolTable(Lab &L) {
  ProbeFile Symbols("symbols");
  SymbolStatus Status{.Reason = "LLDB parses symbols by another method"};
  seam::Intercept Filler([&](const Call &C) {
    // The argument is only used once it is known to be the table.
    bool IsFilled =
        C.Which == Method::ParseSymtab && C.Args[1] &&
        C.Args[1] == asWord(access::symtabOf(C.arg<access::ObjectFile>(0))) &&
        bridge::withEmptySymtab(C, [&](EmptySymtab &Table) {
          Status = loadSymbols(L.Lldb.Pool, Table, {.Cache = false});
        });
    return IsFilled ? Returned() : C.forward();
  });
  if (Error E = Symbols.open())
    return E;
  size_t Count = Symbols.module().GetNumSymbols();
  std::string Problem = Status.Reason;
  auto KeepFirst = [&](const Twine &Difference) {
    if (Problem.empty())
      Problem = Difference.str();
  };
  if (Problem.empty() &&
      !L.Lldb.Stock.compareSymbols(*Status.Module, Count, KeepFirst))
    Problem = "LLDB keeps its symbols elsewhere";
  return Problem.empty() ? Error::success() : createStringError(Problem);
}

static bool readsContexts(ProbeModule &Plain) {
  lldb::SBSymbolContext Context = Plain.module().ResolveSymbolContextForAddress(
      Plain.module().ResolveFileAddress(ProbeModule::InFunction),
      lldb::eSymbolContextFunction);
  lldb::SBSymbolContextList Found;
  Found.Append(Context);
  lldb::SBFunction Function = Context.GetFunction();
  const auto &List = unwrap<access::SymbolContextList>(Found);
  return Function && access::countContexts(List) == Found.GetSize() &&
         access::hasContext(List, &unwrap<char>(Function),
                            Function.GetStartAddress().GetFileAddress());
}

Error probe::symbolSearch(Lab &L) {
  if (!readsContexts(L.Plain))
    return createStringError(
        "LLDB lists the functions that it finds in another way");
  Expected<lldb::SBTarget &> Target = L.Target.get();
  if (!Target)
    return Target.takeError();
  ProbeFile Symbols("symbols");
  if (Error E = Symbols.open())
    return E;
  Target->AddModule(L.Plain.module());
  Target->AddModule(Symbols.module());
  auto Search = [&] {
    return Target
        ->FindGlobalFunctions("^probe_before", 1, lldb::eMatchTypeRegex)
        .GetSize();
  };

  // Each kind of symbol file is searched, and then asked for its table.
  std::vector<Call> Calls;
  size_t Found = 0;
  L.Plain.record([&] { Found = Search(); },
                 [&](const Call &C) {
                   if (C.Which == Method::FindFunctionsByRegex ||
                       C.Which == Method::GetSymtab)
                     Calls.push_back(C);
                 });
  // LLDB lists a program first.
  auto IsPair = [&](size_t At, Class Of) {
    return Calls[At].is(Of, Method::FindFunctionsByRegex) &&
           Calls[At + 1].is(Of, Method::GetSymtab);
  };
  if (Found != 1 || Calls.size() != 4 || !IsPair(0, Class::BareSymbolFile) ||
      !IsPair(2, Class::SymbolFile) ||
      Calls[1].ReturnAddress != Calls[3].ReturnAddress)
    return createStringError("LLDB searches symbols by other methods");
  Word Site = Calls[1].ReturnAddress;

  // Nobody else asks from there, and the search does without a table.
  bool IsShared = false;
  L.Plain.record([&] { L.Plain.module().GetNumSymbols(); },
                 [&](const Call &C) { IsShared |= C.ReturnAddress == Site; });
  seam::Intercept Withholder([&](const Call &C) {
    return C.ReturnAddress == Site || C.isOnIndex() ? Returned() : C.forward();
  });
  if (IsShared || Search() != 0)
    return createStringError("LLDB gets the symbols to search elsewhere");
  bridge::setSymbolSearchSite(Site);
  return Error::success();
}

} // namespace fastindex::plugin
