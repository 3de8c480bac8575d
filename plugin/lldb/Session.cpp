#include "lldb/Session.h"
#include "lldb/ModuleIndex.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace fastindex::plugin::session {
namespace {

/// No LLDB lock is taken while Mutex is held.
struct State {
  std::mutex Mutex;
  std::shared_ptr<const Settings> Chosen = std::make_shared<Settings>();
  std::function<bool()> Preload, OnDemand;
  std::vector<uint64_t> Debuggers;
  uint64_t Arrivals = 0;
  DenseMap<const sdk::SymbolFile *,
           std::pair<uint64_t, std::shared_ptr<ModuleIndex>>>
      Modules;
  DenseMap<const sdk::Section *, std::shared_ptr<HeldFile>> Holders;
};

/// Never destroyed: LLDB may delete modules while the process exits.
State &state() {
  static State *Instance = new State;
  return *Instance;
}

} // namespace

std::shared_ptr<const Settings> settings() {
  std::lock_guard Lock(state().Mutex);
  return state().Chosen;
}

void changeSettings(const Settings &New) {
  std::lock_guard Lock(state().Mutex);
  state().Chosen = std::make_shared<Settings>(New);
  setThreadLimit(New.Threads);
}

bool lldbPreloads() { return state().Preload() && !state().OnDemand(); }

Error watchLldbSettings(lldb::SBDebugger &Debugger) {
  state().Preload = sdk::findSwitch(Debugger, "target", "preload-symbols");
  state().OnDemand = sdk::findSwitch(Debugger, "symbols", "load-on-demand");
  if (!state().Preload || !state().OnDemand)
    return createStringError("LLDB's settings are not where the SDK says");
  return Error::success();
}

bool addDebugger(uint64_t Id) {
  std::lock_guard Lock(state().Mutex);
  if (is_contained(state().Debuggers, Id))
    return false;
  state().Debuggers.push_back(Id);
  return true;
}

std::vector<uint64_t> debuggers() {
  std::lock_guard Lock(state().Mutex);
  return state().Debuggers;
}

std::shared_ptr<ModuleIndex> findModule(const sdk::SymbolFile &File) {
  std::lock_guard Lock(state().Mutex);
  return state().Modules.lookup(&File).second;
}

std::shared_ptr<ModuleIndex> addModule(sdk::SymbolFile &File,
                                       std::shared_ptr<HeldFile> Held) {
  auto Module = std::make_shared<ModuleIndex>(File, std::move(Held));
  std::lock_guard Lock(state().Mutex);
  state().Modules[&File] = {state().Arrivals++, Module};
  for (const sdk::SectionInfo &Section : Module->Held->info().Sections)
    if (Section.IsCompressed)
      state().Holders[Section.Handle.get()] = Module->Held;
  return Module;
}

std::shared_ptr<ModuleIndex> moduleFor(sdk::SymbolFile &File) {
  if (std::shared_ptr<ModuleIndex> Known = findModule(File))
    return Known;
  return addModule(File, std::make_shared<HeldFile>(File, /*IsSplit=*/false));
}

void dropModule(const sdk::SymbolFile &File) {
  std::shared_ptr<ModuleIndex> Module = findModule(File);
  if (!Module)
    return;
  std::lock_guard Lock(state().Mutex);
  state().Modules.erase(&File);
  for (const sdk::SectionInfo &Section : Module->Held->info().Sections)
    if (Section.IsCompressed)
      state().Holders.erase(Section.Handle.get());
}

void forEachModule(function_ref<void(ModuleIndex &)> Visit) {
  std::vector<std::pair<uint64_t, std::shared_ptr<ModuleIndex>>> All;
  {
    std::lock_guard Lock(state().Mutex);
    append_range(All, state().Modules.values());
  }
  sort(All, less_first());
  for (const auto &[Arrival, Module] : All) {
    const sdk::ObjectInfo &Info = Module->Held->info();
    std::shared_ptr<const void> Alive = Info.Module.lock();
    if (!Alive)
      continue;
    // LLDB may have dropped the symbol file in favour of another meanwhile.
    std::lock_guard Lock(*Info.ModuleMutex);
    if (findModule(Module->File) == Module)
      Visit(*Module);
  }
}

std::shared_ptr<HeldFile> holderOf(const sdk::Section &Which) {
  std::lock_guard Lock(state().Mutex);
  return state().Holders.lookup(&Which);
}

} // namespace fastindex::plugin::session
