#include "lldb/host/access/breakpoint/Locations.h"
#include "lldb/API/SBBreakpointLocation.h"
#include "lldb/API/SBTarget.h"
#include "lldb/Breakpoint/Breakpoint.h"
#include "lldb/Breakpoint/BreakpointLocation.h"
#include "lldb/Breakpoint/BreakpointResolverAddress.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"
#include "lldb/host/access/Inside.h"
#include <map>

using namespace lldb_private;

namespace fastindex::plugin::access {

namespace {

/// The bytes of an object whose constructors and destructor liblldb hides.
template <class T> struct Shell {
  T *operator->() { return reinterpret_cast<T *>(Bytes); }
  alignas(T) char Bytes[sizeof(T)] = {};
};

template <class T> void blank(T &Member) {
  std::memset(static_cast<void *>(&Member), 0, sizeof(T));
}

lldb::SBModule publicOf(Module &Own) {
  lldb::SBModule Public;
  reinterpret_cast<lldb::ModuleSP &>(Public) = Own.shared_from_this();
  return Public;
}

class LocationAdder {
public:
  LocationAdder(LineResolver &Resolver, AddressSearch Through)
      : Real(Resolver.m_breakpoint.lock()), Method(Through.Method) {
    std::memcpy(Decoy.Bytes, static_cast<void *>(Real.get()),
                sizeof(Breakpoint));
    Decoy->m_bid = -1;
    blank(Decoy->m_locations);
#if FASTINDEX_LLDB >= 22
    blank(Decoy->m_facade_locations);
#endif
    // This brings the offset that the user asked for.
    std::memcpy(StandIn.Bytes, static_cast<void *>(&Resolver),
                sizeof(BreakpointResolver));
    field<Word>(asWord(&StandIn), 0) = Through.VTable;
    blank(StandIn->m_breakpoint);
    blank(StandIn->m_addr);
    FilterMethods.fill(asWord(&passes));
    FilterTable = FilterMethods.data();
  }
  ~LocationAdder() {
    StandIn->m_breakpoint.reset();
    StandIn->m_addr.m_section_wp.reset();
  }
  LocationAdder(const LocationAdder &) = delete;

  void add(const Address &Where) {
    StandIn->m_breakpoint = lldb::BreakpointSP(Real, Decoy.operator->());
    StandIn->m_addr.m_section_wp = Where.m_section_wp;
    StandIn->m_addr.m_offset = Where.m_offset;
    reinterpret_cast<int (*)(void *, void *, SymbolContext *, Address *)>(
        Method)(&StandIn, this, &Context.get(), nullptr);
  }

private:
  static bool passes(LocationAdder *Self) {
    Self->StandIn->m_breakpoint = Self->Real;
    return true;
  }

  /// With this first, the object passes for a `SearchFilter`.
  const Word *FilterTable = nullptr;
  std::array<Word, 32> FilterMethods;
  lldb::BreakpointSP Real;
  Word Method;
  Shell<Breakpoint> Decoy;
  Shell<BreakpointResolverAddress> StandIn;
  NewContext Context;
};

#if FASTINDEX_LLDB >= 20
void describe(Breakpoint &Owner, llvm::ArrayRef<NewLocation> Locations,
              llvm::MutableArrayRef<lldb::SBAddress> Addresses) {
  auto KeyOf = [](const Address &Where) {
    return std::pair(Where.GetSection().get(), Where.GetOffset());
  };
  // The last row for an address wins.
  std::map<std::pair<Section *, uint64_t>, const NewLocation *> Rows;
  for (auto [Each, Where] : llvm::zip(Locations, Addresses))
    if (Each.Path)
      Rows[KeyOf(unwrap<Address>(Where))] = &Each;
  if (Rows.empty())
    return;
  llvm::StringMap<lldb::SBLineEntry> InFile;
  std::lock_guard Lock(Owner.m_locations.m_mutex);
  for (const lldb::BreakpointLocationSP &Each : Owner.m_locations.m_locations) {
    auto Found = Rows.find(KeyOf(Each->m_address));
    if (Found == Rows.end())
      continue;
    const NewLocation &Row = *Found->second;
    auto [Named, IsNew] = InFile.try_emplace(Row.Path);
    if (IsNew)
      Named->second.SetFileSpec(lldb::SBFileSpec(Row.Path, /*resolve=*/false));
    LineEntry &Shown =
        Each->m_preferred_line_entry.emplace(unwrap<LineEntry>(Named->second));
    Shown.original_file_sp = Shown.file_sp;
    Shown.range.m_base_addr.m_section_wp = Each->m_address.m_section_wp;
    Shown.range.m_base_addr.m_offset = Each->m_address.m_offset;
    Shown.range.m_byte_size = Row.Size;
    Shown.line = Row.Line;
    Shown.column = Row.Column;
  }
}
#endif

} // namespace

bool addLocations(LineResolver &Resolver, Module &In,
                  llvm::ArrayRef<NewLocation> Locations,
                  AddressSearch Through) {
  lldb::SBModule Public = publicOf(In);
  std::vector<lldb::SBAddress> Addresses;
  Addresses.reserve(Locations.size());
  for (const NewLocation &Each : Locations) {
    if (!Addresses.emplace_back(Public.ResolveFileAddress(Each.Address)))
      return false;
    unwrap<Address>(Addresses.back()).m_offset += Each.Prologue;
  }
  LocationAdder Adder(Resolver, Through);
  for (lldb::SBAddress &Each : Addresses)
    Adder.add(unwrap<Address>(Each));
#if FASTINDEX_LLDB >= 20
  describe(*Resolver.m_breakpoint.lock(), Locations, Addresses);
#endif
  return true;
}

void parseFunctionAt(Module &In, uint64_t Address, bool WithType) {
  lldb::SBSymbolContext Found =
      publicOf(In).ResolveFileAddress(Address).GetSymbolContext(
          lldb::eSymbolContextFunction | lldb::eSymbolContextBlock);
  if (WithType)
    Found.GetFunction().GetType();
}

Word resolverOf(lldb::SBBreakpoint &Public, size_t Count) {
  if (!Public.IsValid())
    return 0;
  lldb::SBTarget InTarget = Public.GetTarget();
  const auto &Own = unwrap<Breakpoint>(Public);
  const BreakpointResolver *Resolver = Own.m_resolver_sp.get();
  bool Fits = Own.m_bid == Public.GetID() &&
              &Own.m_target == &unwrap<Target>(InTarget) &&
              &Own.m_locations.m_owner == &Own &&
              Own.m_locations.m_locations.size() == Count &&
              isReadable(Resolver, sizeof(*Resolver)) &&
              field<Word>(asWord(&Resolver->m_breakpoint), 0) == asWord(&Own);
  return Fits ? asWord(Resolver) : 0;
}

bool resolvesAddress(Word Resolver, uint64_t Address) {
  const auto *Own = asPointer<BreakpointResolverAddress>(Resolver);
  return isReadable(Own, sizeof(*Own)) && Own->m_addr.m_offset == Address &&
         !Own->m_offset;
}

bool hasDeclaredLocation(lldb::SBBreakpoint &Public) {
  lldb::SBBreakpointLocation First = Public.GetLocationAtIndex(0);
  if (!First)
    return false;
  const auto &Own = unwrap<BreakpointLocation>(First);
  return &Own.m_owner == &unwrap<Breakpoint>(Public) &&
         Own.m_loc_id == First.GetID() &&
         Own.m_address.m_offset == First.GetAddress().GetOffset();
}

} // namespace fastindex::plugin::access
