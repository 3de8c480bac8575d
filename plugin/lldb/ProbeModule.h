#ifndef FASTINDEX_PLUGIN_LLDB_PROBEMODULE_H
#define FASTINDEX_PLUGIN_LLDB_PROBEMODULE_H

#include "cache/Descriptor.h"
#include "lldb/API/SBModule.h"
#include "lldb/StockIndex.h"

namespace fastindex::plugin {

/// Probe.S, open in LLDB but in no target. While it lives, calls that reach an
/// index on this thread are recorded and not run.
class ProbeModule {
public:
  explicit ProbeModule(Class Of);
  ~ProbeModule();

  /// Has LLDB load the module, and finds its symbol file and its index.
  llvm::Error open();

  /// The methods that LLDB called while \p Action ran, in order.
  std::vector<Method> record(llvm::function_ref<void()> Action);
  /// Tries the memory through the kernel, which reports a fault and lives.
  bool isReadable(const void *Address, size_t Size) const;

  lldb::SBModule &module() { return Module; }
  sdk::SymbolFile &symbolFile() const { return *File; }
  StockIndex index() const { return {Of, IndexObject}; }
  const std::string &path() const { return Path; }
  Bytes image() const;

private:
  Word onCall(const Call &C);

  Class Of;
  Descriptor Image, Scratch;
  std::string Path;
  lldb::SBModule Module;
  sdk::SymbolFile *File = nullptr;
  Word IndexObject = 0;
  bool SawSectionRead = false;
  std::vector<Method> Called;
  seam::Intercept Recorder;
};

} // namespace fastindex::plugin

#endif
