#include "lldb/host/access/debuginfo/FunctionSearch.h"
#include "lldb/API/SBAddress.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/Utility/RegularExpression.h"
#include "lldb/host/abi/LiveObjects.h"
#include "lldb/host/access/symtab/RawSymtab.h"
#include <map>
#include <set>

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::access {

LookupRules rulesOf(const void *LookupInfo) {
  const auto &Info = *static_cast<const Module::LookupInfo *>(LookupInfo);
  return {Info.m_match_name_after_lookup, Info.m_language};
}

void withLookupInfo(const char *Pooled, llvm::function_ref<void(Word)> Use) {
  alignas(Module::LookupInfo) char Blank[sizeof(Module::LookupInfo)] = {};
  auto &Info = *reinterpret_cast<Module::LookupInfo *>(Blank);
  Info.m_name.m_string = Info.m_lookup_name.m_string = Pooled;
  Info.m_name_type_mask = eFunctionNameTypeFull;
  Use(asWord(&Info));
}

const char *scopeOf(SymbolFile &File, SBSymbolContext &Public) {
  const auto &Context = unwrap<SymbolContext>(Public);
  CompilerDeclContext Scope = File.GetDeclContextContainingUID(
      Context.block ? Context.block->GetID() : Context.function->GetID());
  return Scope.IsValid() ? Scope.GetTypeSystem()
                               ->DeclContextGetScopeQualifiedName(
                                   Scope.GetOpaqueDeclContext())
                               .GetCString()
                         : nullptr;
}

void shieldFromPruning(SBSymbolContext &Public, const char *Pooled,
                       Word SymbolVptr) {
  SBAddress Start = Public.GetFunction().GetStartAddress(),
            End = Public.GetFunction().GetEndAddress();
  auto &Context = unwrap<SymbolContext>(Public);
  const Function *Real = std::exchange(Context.function, nullptr);
  if (Context.block)
    return;
  // Never freed, since a script may keep the context.
  static auto &Symbols =
      *new std::map<std::pair<const Function *, const char *>, RawSymbol>;
  static std::mutex Mutex;
  std::lock_guard Lock(Mutex);
  auto [Entry, IsNew] = Symbols.try_emplace({Real, Pooled});
  Symbol &Made =
      IsNew ? Entry->second.makeBlank(SymbolVptr) : Entry->second.get();
  Context.symbol = &Made;
  // Otherwise it is new, or its function is gone and another has the address.
  if (Made.GetAddressRef().GetSection())
    return;
  Made.m_type = eSymbolTypeCode;
  Made.m_size_is_valid = true;
  Made.m_mangled.m_demangled.m_string = Pooled;
  Made.m_addr_range.m_byte_size = End.GetOffset() - Start.GetOffset();
  Made.GetAddressRef().m_section_wp = unwrap<Address>(Start).m_section_wp;
  Made.GetAddressRef().m_offset = Start.GetOffset();
}

namespace {

/// LLDB's `SymbolCompleter`, which no header declares.
struct SymbolCompleter {
  Word Vptr, Interpreter, Request;
  RegularExpression Pattern;
  /// Of `ConstString`, which sorts by text.
  std::set<const char *, std::less<llvm::StringRef>> Matches;

  static SymbolCompleter &around(const void *Regex) {
    return *asPointer<SymbolCompleter>(asWord(Regex) -
                                       offsetof(SymbolCompleter, Pattern));
  }
};

} // namespace

bool isForCompletion(const void *Regex, Word InterpreterVptr) {
  const SymbolCompleter &Owner = SymbolCompleter::around(Regex);
  if (!isReadable(&Owner, sizeof(Owner)) || !vptrOf(asWord(&Owner)) ||
      vptrOf(Owner.Interpreter) != InterpreterVptr)
    return false;
  const auto &Set = Owner.Matches;
  return Set.empty() ? Set.begin() == Set.end()
                     : isReadable(&*Set.begin(), sizeof(Word)) &&
                           isReadable(*Set.begin(), 1);
}

Word completingInterpreter(const void *Regex) {
  return SymbolCompleter::around(Regex).Interpreter;
}

void addCompletion(const void *Regex, const char *Pooled) {
  SymbolCompleter::around(Regex).Matches.insert(Pooled);
}

} // namespace fastindex::plugin::access
