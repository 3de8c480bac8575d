#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBLINEBREAKPOINT_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBLINEBREAKPOINT_H

#include "lldb/contract/LineBreakpoint.h"
#include "lldb/host/access/breakpoint/Locations.h"
#include "lldb/host/access/debuginfo/UnitMap.h"

namespace fastindex::plugin::bridge {

/// The class must have been installed.
access::AddressSearch addressSearch();

class LldbLineBreakpoint final : public LineBreakpoint {
public:
  /// \p PassesAll says that its filter turns away no unit and no address.
  LldbLineBreakpoint(access::LineResolver &Resolver, access::Module &Owner,
                     access::SymbolFile &File, bool PassesAll)
      : Resolver(Resolver), Owner(Owner), File(File), PassesAll(PassesAll) {}

  llvm::Expected<lines::Query> query() const override;
  void prepareAddresses() override;
  std::optional<uint64_t> unitAt(uint64_t Address) const override;
  void sort(llvm::MutableArrayRef<lines::SortItem> Items) const override;
  llvm::Error settle(const lines::Answer &Found) override;

private:
  lines::SourcePath askedFile() const;

  access::LineResolver &Resolver;
  access::Module &Owner;
  access::SymbolFile &File;
  bool PassesAll;
  const access::UnitMap *Units = nullptr;
};

} // namespace fastindex::plugin::bridge

#endif
