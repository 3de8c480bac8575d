#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBPOOL_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBPOOL_H

#include "lldb/contract/Features.h"
#include "lldb/contract/Host.h"
#include "lldb/host/undeclared/ConstStringPool.h"

namespace fastindex::plugin::bridge {

/// Fills the pool directly if the feature string-pool is used, and otherwise
/// through the SB API.
class LldbPool final : public NamePool {
public:
  explicit LldbPool(const Features &Switches) : Switches(Switches) {}

  llvm::Error find() { return Direct.find(); }

  const char *intern(llvm::StringRef Text) override;
  llvm::Expected<std::vector<Pooled>>
  internAll(llvm::ArrayRef<Batch> Batches) override;
  uint64_t pooledBytes() const override { return Direct.ownBytes(); }

private:
  const Features &Switches;
  ConstStringPool Direct;
};

} // namespace fastindex::plugin::bridge

#endif
