#ifndef FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBDEBUGGERS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_BRIDGE_LLDBDEBUGGERS_H

#include "lldb/API/SBDebugger.h"
#include "lldb/contract/Host.h"
#include <mutex>

namespace fastindex::plugin::bridge {

/// The debuggers that have loaded the plugin.
class LldbDebuggers final : public Debuggers {
public:
  /// False if it is known already.
  bool add(lldb::SBDebugger &Debugger);
  /// Until this has succeeded, preloads is false.
  llvm::Error watchPreloading(lldb::SBDebugger &Debugger);
  /// Until this has succeeded, debugFilePlaces has only the default.
  llvm::Error watchSearchPaths(lldb::SBDebugger &Debugger);

  bool preloads() const override;
  DebugSearch debugFilePlaces() override;
  void warn(const llvm::Twine &Message) override;
  bool isInterrupted() override;
  std::unique_ptr<ProgressBar> showProgress(std::string Subject) override;

private:
  std::vector<lldb::SBDebugger> alive();

  std::mutex Mutex;
  /// Not the objects, which would keep a destroyed debugger alive.
  std::vector<lldb::user_id_t> Ids;
  std::shared_ptr<const void> PreloadsSymbols, LoadsOnDemand, SearchPaths;
};

} // namespace fastindex::plugin::bridge

#endif
