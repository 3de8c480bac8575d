#ifndef FASTINDEX_PLUGIN_LLDB_HOST_PROBEMODULE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_PROBEMODULE_H

#include "lldb/API/SBModule.h"
#include "lldb/host/StockIndex.h"

namespace fastindex::plugin {

/// A form of Probe.S, open in LLDB but in no target. While it lives, calls that
/// reach an index on this thread are recorded and not run.
class ProbeModule {
public:
  /// An address in its only function with code.
  static constexpr uint64_t InFunction = 1;

  /// The files lie beside the core.
  static std::string pathOf(llvm::StringRef Form);
  static llvm::Error checkPresent(const std::string &Path);

  ProbeModule(llvm::StringRef Form, Class Of);
  ~ProbeModule();

  /// Has LLDB load the module, and finds its symbol file and its index.
  llvm::Error open();

  /// The methods of the index that LLDB called while \p Action ran, in order.
  /// \p Listener sees every call to a replaced method, before it runs.
  std::vector<Method>
  record(llvm::function_ref<void()> Action,
         llvm::function_ref<void(const Call &)> Listener = {});

  lldb::SBModule &module() { return Module; }
  sdk::SymbolFile &symbolFile() const { return *File; }
  FileHandle handle() const { return sdk::handleOf(*File); }
  StockIndex index() const { return {Of, IndexObject}; }
  const std::string &path() const { return Path; }
  /// The first argument of each call to the hook on reading a section.
  llvm::ArrayRef<SectionHandle> sectionsRead() const { return SectionsRead; }

private:
  Word onCall(const Call &C);

  Class Of;
  std::string Path;
  lldb::SBModule Module;
  sdk::SymbolFile *File = nullptr;
  Word IndexObject = 0;
  std::vector<SectionHandle> SectionsRead;
  std::vector<Method> Called;
  llvm::function_ref<void(const Call &)> Listener;
  seam::Intercept Recorder;
};

} // namespace fastindex::plugin

#endif
