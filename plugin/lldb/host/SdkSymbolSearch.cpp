#include "lldb/host/SdkSymbolSearch.h"
#include "lldb/API/SBSymbol.h"
#include "lldb/API/SBSymbolContext.h"
#include "lldb/API/SBSymbolContextList.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/host/SdkSections.h"
#include "lldb/host/SdkSymtab.h"
#include <unordered_map>

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::sdk {
namespace {

class RealFunctions final : public StockFunctions {
public:
  explicit RealFunctions(Symtab &Table) : Symbols(symbolsOf(Table)) {}

  size_t size() override { return Symbols.size(); }
  std::optional<PooledName> nameOf(size_t Number) override {
    const Symbol &Each = Symbols[Number].get();
    if (Each.GetType() != eSymbolTypeCode &&
        Each.GetType() != eSymbolTypeResolver)
      return std::nullopt;
    return sdk::nameOf(Each);
  }
  void setDemangled(size_t Number, const char *Pooled) override {
    Symbols[Number].get().m_mangled.m_demangled.m_string = Pooled;
  }
  void complete(size_t Number) override {
    SBSymbol Wrapper;
    Wrapper.m_opaque_ptr = &Symbols[Number].get();
    Wrapper.GetName();
  }

private:
  std::vector<RawSymbol> &Symbols;
};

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

llvm::ArrayRef<SymbolContext> contextsOf(const void *List) {
  const auto &All =
      static_cast<const SymbolContextList *>(List)->m_symbol_contexts;
  return {std::to_address(All.begin()), All.size()};
}

/// Through the SB API, since the list may be a set as well.
void append(SBSymbolContext &New, void *List) {
  SBSymbolContextList Wrapper;
  void *Own = std::exchange(reinterpret_cast<void *&>(Wrapper), List);
  Wrapper.Append(New);
  reinterpret_cast<void *&>(Wrapper) = Own;
}

} // namespace

size_t countContexts(const void *List) { return contextsOf(List).size(); }

bool hasContext(const void *List, const void *Function, uint64_t Address) {
  const SymbolContext &First = contextsOf(List).front();
  return First.function == Function && !First.symbol && !First.block &&
         startOf(*First.function) == Address;
}

const void *symbolTableOf(SymbolFile &File) {
  return File.GetObjectFile()->m_symtab_up.get();
}

bool addMatchingSymbols(
    void *Opaque, void *List,
    llvm::function_ref<llvm::Expected<std::vector<uint32_t>>(StockFunctions &)>
        Choose) {
  auto &Table = *static_cast<Symtab *>(Opaque);
  std::unique_lock Lock(Table.GetMutex());
  RealFunctions Functions(Table);
  std::optional<std::vector<uint32_t>> Chosen =
      llvm::expectedToOptional(Choose(Functions));
  Lock.unlock();
  if (!Chosen)
    return false;

  bool HadFunctions = countContexts(List);
  std::unordered_map<uint64_t, size_t> ByAddress;
  for (auto [Place, Each] : llvm::enumerate(contextsOf(List)))
    if (std::optional<uint64_t> Start = Each.block || !Each.function
                                            ? std::nullopt
                                            : startOf(*Each.function))
      ByAddress[*Start] = Place;
  // This makes the context, whose constructor liblldb hides.
  SBSymbolContext Holder;
  Holder.SetModule(SBModule());
  auto &New = unwrap<SymbolContext>(Holder);
  New.module_sp = Table.GetObjectFile()->GetModule();
  for (uint32_t Number : *Chosen) {
    New.symbol = &symbolsOf(Table)[Number].get();
    std::optional<uint64_t> Start = fileAddress(New.symbol->GetAddressRef());
    if (auto Known = Start ? ByAddress.find(*Start) : ByAddress.end();
        Known != ByAddress.end())
      const_cast<SymbolContext &>(contextsOf(List)[Known->second]).symbol =
          New.symbol;
    else if (Start || !HadFunctions)
      append(Holder, List);
  }
  return true;
}

} // namespace fastindex::plugin::sdk
