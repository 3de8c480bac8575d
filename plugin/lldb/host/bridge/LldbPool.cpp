#include "lldb/host/bridge/LldbPool.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "support/Chunks.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

const char *LldbPool::intern(StringRef Text) { return access::intern(Text); }

Expected<std::vector<NamePool::Pooled>>
LldbPool::internAll(ArrayRef<Batch> Batches) {
  std::vector<Pooled> All;
  for (Batch Texts : Batches) {
    Pooled &Own = All.emplace_back(Texts.size());
    if (!Switches.uses(Feature::StringPool))
      Chunks(Texts.size()).forEachItem([&](size_t I) {
        if (Texts[I].Data)
          Own[I] = intern(Texts[I].text());
      });
    else if (Error E = Direct.internAll(Texts, Own))
      return E;
  }
  return All;
}

} // namespace fastindex::plugin::bridge
