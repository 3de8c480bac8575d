// Adds to LLDB's own answer the Rust functions that it lacks.
//
// LLDB parses a name as C++, asks the index for the last segment, and then
// prunes each function whose demangled name does not contain the whole text. No
// virtual method runs after that. From version 22 it also makes a lookup for
// Objective-C++, which it does not prune, so that one carries our results.
// Before, those that it would prune are given in another form.

#include "fastindex/index/RustPath.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/host/access/debuginfo/FunctionSearch.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/access/symtab/SymbolContextList.h"
#include "lldb/host/hooks/HookTable.h"
#include "lldb/host/undeclared/DwarfIndex.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

FunctionSearchFacts Facts;

/// Whether this is the one of LLDB's lookups for a name that is to get them.
bool carriesRust(const access::FunctionQuery &Query, access::LookupRules Rules,
                 bool WantsInlined) {
  // A word is no full name, unless C++ reserves it. Objective-C++ takes any
  // word for one, so we go by the lookup for C++, which comes first.
  thread_local bool WantsWords = false;
  if (Rules.Language != lldb::eLanguageTypeObjC &&
      Rules.Language != lldb::eLanguageTypeObjC_plus_plus)
    WantsWords = Query.Tables & tableSet(Table::Basenames, Table::Methods) ||
                 !Rules.Prunes;
  lldb::LanguageType ForAny = Facts.HasUnprunedLookup
                                  ? lldb::eLanguageTypeObjC_plus_plus
                                  : lldb::eLanguageTypeUnknown;
  if (!Query.FullName ||
      !is_contained({ForAny, lldb::eLanguageTypeRust}, Rules.Language))
    return false;
  // An expression, which wants no inlined copies, must not call Rust's `free`
  // in place of C's.
  return StringRef(Query.FullName).find_first_of(":<") != StringRef::npos ||
         (WantsWords && WantsInlined);
}

/// Has LLDB make a context of each row. All rows go by \p Alias.
lldb::SBSymbolContextList resolve(Call Search, const char *Alias,
                                  const HostTables &Rows) {
  lldb::SBSymbolContextList Found;
  access::withLookupInfo(Alias, [&](Word Info) {
    seam::Intercept Supplier([&](const Call &C) {
      if (C.Which != Method::FunctionsByName || C.Args[1] != Info)
        return C.handle();
      DwarfIndex(C.Of, C.Args[0]).manual().callStandIn(C.Which, C.Args, Rows);
      return Returned();
    });
    Search.Args[1] = Info;
    Search.Args[4] = asWord(&unwrap<char>(Found));
    Search.forward();
  });
  return Found;
}

StringRef nameOf(lldb::SBSymbolContext &Context) {
  const char *Inlined = Context.GetBlock().GetInlinedName();
  return Inlined ? Inlined : Context.GetFunction().GetName();
}

/// Our index cannot tell the path of a function with `#[no_mangle]`.
bool isMeant(FileHandle File, lldb::SBSymbolContext &Context, StringRef Typed) {
  if (Context.GetCompileUnit().GetLanguage() != lldb::eLanguageTypeRust)
    return false;
  StringRef Name = nameOf(Context);
  if (Name.contains("::"))
    return true;
  StringRef Scope = access::scopeOf(access::real(File), Context);
  return RustPath::parse((Scope + "::" + Name).str())
      .isMeantBy(RustPath::parse(Typed));
}

} // namespace

void setFunctionSearchFacts(const FunctionSearchFacts &Proved) {
  Facts = Proved;
}

Returned onNameSearch(Hooks &Target, const Call &C) {
  C.forward();
  if (!Target.features().uses(Feature::RustNames))
    return {};
  const void *Info = asPointer<void>(C.Args[1]);
  access::FunctionQuery Query = access::readLookupInfo(Info);
  access::LookupRules Rules = access::rulesOf(Info);
  auto File = FileHandle(C.Args[0]);
  std::optional<IndexHandle> Index;
  if (!carriesRust(Query, Rules, /*WantsInlined=*/uint8_t(C.Args[3])) ||
      !(Index = Target.indexWithRust(File)))
    return {};

  static const char *const Alias = access::intern("fastindex");
  auto Accept = [&](lldb::SBSymbolContext &Each) {
    if (!isMeant(File, Each, Query.FullName))
      return false;
    if (Rules.Prunes && !nameOf(Each).contains(Query.FullName))
      access::shieldFromPruning(Each, Query.FullName,
                                seam::vtable(Class::Symbol).live());
    return true;
  };
  auto Add = [&](const HostTables &Rows, function_ref<void()>) {
    if (Rows[size_t(Table::Fullnames)].empty())
      return;
    lldb::SBSymbolContextList Found = resolve(C, Alias, Rows);
    access::addFunctions(C.arg<access::SymbolContextList>(4), Found, Accept);
  };
  Target.lookUp(File, *Index, lookup::RustFunction{Query.FullName, Alias}, Add);
  return {};
}

Word completerOf(Hooks &Target, const Call &RegexSearch) {
  const void *Regex = asPointer<void>(RegexSearch.Args[1]);
  return Target.features().hasProved({Proof::FunctionSearch}) &&
                 access::isForCompletion(Regex, Facts.InterpreterVptr)
             ? access::completingInterpreter(Regex)
             : 0;
}

void completeRustNames(Hooks &Target, const Call &RegexSearch) {
  if (!Target.features().uses(Feature::RustNames))
    return;
  auto File = FileHandle(RegexSearch.Args[0]);
  const void *Regex = asPointer<void>(RegexSearch.Args[1]);
  StringRef Pattern = access::patternOf(Regex);
  if (!Pattern.consume_front("^") || !Target.indexWithRust(File) ||
      !completerOf(Target, RegexSearch))
    return;
  std::string Typed = Pattern.str();
  std::erase(Typed, '\\');
  for (const std::string &Path : Target.rustPaths(File, Typed))
    access::addCompletion(Regex, access::intern(Path));
}

} // namespace fastindex::plugin::bridge
