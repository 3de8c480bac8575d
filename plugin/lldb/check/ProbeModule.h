#ifndef FASTINDEX_PLUGIN_LLDB_CHECK_PROBEMODULE_H
#define FASTINDEX_PLUGIN_LLDB_CHECK_PROBEMODULE_H

#include "lldb/host/abi/LiveObjects.h"
#include "lldb/host/undeclared/DwarfIndex.h"

namespace fastindex::plugin {

/// One of the files of check/modules, open in LLDB while this lives.
class ProbeFile {
public:
  /// The files lie beside the core.
  static std::string pathOf(llvm::StringRef Form);
  static llvm::Error checkPresent(const std::string &Path);

  explicit ProbeFile(llvm::StringRef Form) : Path(pathOf(Form)) {}
  ~ProbeFile();
  llvm::Error open();

  lldb::SBModule &module() { return Module; }
  const std::string &path() const { return Path; }

private:
  std::string Path;
  lldb::SBModule Module;
};

/// One with DWARF. While it lives, calls that reach its index on this thread
/// are recorded and not run.
class ProbeModule : public ProbeFile {
public:
  /// An address in the only function with code of Plain.S, and its unit.
  static constexpr uint64_t InFunction = 1;
  static constexpr uint32_t FullUnit = 1;

  ProbeModule(llvm::StringRef Form, Class Of);

  /// Has LLDB load the module, and finds its symbol file and its index.
  llvm::Error open();

  using Listener = llvm::function_ref<void(const Call &)>;
  /// The methods of the index that LLDB called while \p Action ran, in order.
  /// \p Sees gets every call to a replaced method, before it runs.
  std::vector<Method> record(llvm::function_ref<void()> Action,
                             Listener Sees = {});
  /// The same for a call with blank arguments.
  std::vector<Method> poke(access::Poke Which, Listener Sees = {});

  const ModuleObjects &objects() const { return *Live; }
  access::SymbolFile &symbolFile() const { return access::real(handle()); }
  FileHandle handle() const { return FileHandle(Live->SymbolFile); }
  DwarfIndex index() const { return {Of, Live->Index}; }
  /// The first argument of each call to the hook on reading a section.
  llvm::ArrayRef<SectionHandle> sectionsRead() const { return SectionsRead; }

private:
  Returned onCall(const Call &C);

  Class Of;
  std::optional<ModuleObjects> Live;
  Word OpenedFile = 0;
  bool HasBlankArguments = false;
  std::vector<SectionHandle> SectionsRead;
  std::vector<Method> Called;
  Listener Current;
  seam::Intercept Recorder;
};

} // namespace fastindex::plugin

#endif
