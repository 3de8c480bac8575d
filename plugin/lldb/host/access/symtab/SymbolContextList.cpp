#include "lldb/host/access/symtab/SymbolContextList.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/host/access/Section.h"
#include "lldb/host/access/symtab/RawSymtab.h"
#include <set>
#include <unordered_map>

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::access {
namespace {

std::optional<uint64_t> fileAddress(const Address &Where) {
  if (SectionSP In = Where.GetSection())
    return addressOf(*In) + Where.GetOffset();
  return std::nullopt;
}

std::optional<uint64_t> startOf(Function &Of) {
#if FASTINDEX_LLDB >= 20
  return fileAddress(Of.GetAddress());
#else
  return fileAddress(Of.GetAddressRange().GetBaseAddress());
#endif
}

llvm::ArrayRef<SymbolContext> contextsOf(const SymbolContextList &List) {
  const auto &All = List.m_symbol_contexts;
  return {std::to_address(All.begin()), All.size()};
}

/// Through the SB API, since the list may be a set as well.
void append(SBSymbolContext &New, SymbolContextList &List) {
  SBSymbolContextList Wrapper;
  void *Own = std::exchange(reinterpret_cast<void *&>(Wrapper), &List);
  Wrapper.Append(New);
  reinterpret_cast<void *&>(Wrapper) = Own;
}

} // namespace

size_t countContexts(const SymbolContextList &List) {
  return contextsOf(List).size();
}

bool hasContext(const SymbolContextList &List, const void *Function,
                uint64_t Address) {
  const SymbolContext &First = contextsOf(List).front();
  return First.function == Function && !First.symbol && !First.block &&
         startOf(*First.function) == Address;
}

void addSymbols(SymbolContextList &List, Symtab &Table,
                llvm::ArrayRef<uint32_t> Symbols) {
  bool HadFunctions = countContexts(List);
  std::unordered_map<uint64_t, size_t> ByAddress;
  for (auto [Place, Each] : llvm::enumerate(contextsOf(List)))
    if (std::optional<uint64_t> Start = Each.block || !Each.function
                                            ? std::nullopt
                                            : startOf(*Each.function))
      ByAddress[*Start] = Place;
  NewContext Holder;
  SymbolContext &New = Holder.get();
  New.module_sp = Table.GetObjectFile()->GetModule();
  for (uint32_t Number : Symbols) {
    New.symbol = &symbolsOf(Table)[Number].get();
    std::optional<uint64_t> Start = fileAddress(New.symbol->GetAddressRef());
    if (auto Known = Start ? ByAddress.find(*Start) : ByAddress.end();
        Known != ByAddress.end())
      const_cast<SymbolContext &>(contextsOf(List)[Known->second]).symbol =
          New.symbol;
    else if (Start || !HadFunctions)
      append(Holder.Public, List);
  }
}

void addFunctions(SymbolContextList &List, SBSymbolContextList &More,
                  llvm::function_ref<bool(SBSymbolContext &)> Accept) {
  std::set<std::pair<const Function *, const Block *>> Known;
  std::set<std::pair<const Module *, std::optional<uint64_t>>> BareSymbols;
  for (const SymbolContext &Each : contextsOf(List))
    if (Each.function || !Each.symbol)
      Known.emplace(Each.function, Each.block);
    else
      BareSymbols.emplace(Each.module_sp.get(),
                          fileAddress(Each.symbol->GetAddressRef()));
  for (uint32_t Number = 0; Number < More.GetSize(); ++Number) {
    SBSymbolContext Public = More.GetContextAtIndex(Number);
    if (!Accept(Public))
      continue;
    const auto &New = unwrap<SymbolContext>(Public);
    bool IsListed =
        New.function &&
        (Known.contains({New.function, New.block}) ||
         (!New.block &&
          BareSymbols.contains({New.module_sp.get(), startOf(*New.function)})));
    if (!IsListed)
      append(Public, List);
  }
}

} // namespace fastindex::plugin::access
