#include "lldb/API/SBFunction.h"
#include "lldb/API/SBSymbol.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/check/Probes.h"
#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/symtab/LookupCommand.h"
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

Error probe::lookupCommand(Lab &L) {
  Expected<lldb::SBTarget &> Target = L.Target.get();
  if (!Target)
    return Target.takeError();
  ProbeFile Symbols("symbols");
  if (Error E = Symbols.open())
    return E;
  while (Target->GetNumModules() &&
         Target->RemoveModule(Target->GetModuleAtIndex(0)))
    ;
  Target->AddModule(Symbols.module());
  Word Command = access::findLookupCommand(L.Debugger);
  if (Error E = seam::install(Class::LookupCommand, Command))
    return E;
  auto PatternAfter = [&](const char *Options) {
    access::parseOptions(Command, *Target, Options);
    return access::symbolPatternOf(Command);
  };
  if (PatternAfter("-s x") != "" || PatternAfter("-r -n x") != "" ||
      PatternAfter("-r -s ^probe_before") != "^probe_before")
    return createStringError("image lookup has its options elsewhere");

  // It asks for the table once, and searches whatever it is given.
  std::vector<Call> Calls;
  bool Withholds = true;
  seam::Intercept Watcher([&](const Call &C) {
    if (C.Which == Method::DoExecute || C.Which == Method::GetSymtab)
      Calls.push_back(C);
    Returned Result = C.forward();
    if (!Withholds || C.Which != Method::GetSymtab || Calls.size() != 2)
      return Result;
    return Returned(
        asWord(&access::excerptOf(*asPointer<access::Symtab>(Result), {})));
  });
  bool FoundNone = access::runLookup(Command, *Target).empty();
  access::dropExcerpt();
  if (!FoundNone || Calls.size() != 2 || Calls[0].Which != Method::DoExecute ||
      !Calls[1].is(Class::BareSymbolFile, Method::GetSymtab))
    return createStringError("image lookup searches symbols by other methods");
  // Nobody else asks from there.
  Word Site = Calls[1].ReturnAddress;
  Withholds = false;
  Calls.clear();
  if (!access::runLookup(Command, *Target).str().contains("1 symbols match") ||
      count_if(Calls, [&](const Call &C) { return C.ReturnAddress == Site; }) !=
          1)
    return createStringError("image lookup gets its symbols elsewhere");
  bridge::setSymbolLookupSite(Site);
  return Error::success();
}

} // namespace fastindex::plugin
