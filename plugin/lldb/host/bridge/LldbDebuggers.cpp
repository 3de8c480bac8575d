#include "lldb/host/bridge/LldbDebuggers.h"
#include "fastindex/support/Text.h"
#include "lldb/API/SBStringList.h"
#include "lldb/host/access/Debugger.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/bridge/SymbolLocator.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

bool LldbDebuggers::add(lldb::SBDebugger &Debugger) {
  lldb::user_id_t Id = Debugger.GetID();
  std::lock_guard Lock(Mutex);
  if (is_contained(Ids, Id))
    return false;
  Ids.push_back(Id);
  return true;
}

std::vector<lldb::SBDebugger> LldbDebuggers::alive() {
  std::unique_lock Lock(Mutex);
  std::vector<lldb::user_id_t> Known = Ids;
  Lock.unlock();
  std::vector<lldb::SBDebugger> Alive;
  for (lldb::user_id_t Id : Known)
    if (auto Debugger = lldb::SBDebugger::FindDebuggerWithID(int(Id)))
      Alive.push_back(Debugger);
  return Alive;
}

Error LldbDebuggers::watchPreloading(lldb::SBDebugger &Debugger) {
  for (auto [Reader, Setting] :
       {std::pair{&LoadsOnDemand, "symbols.load-on-demand"},
        {&PreloadsSymbols, "target.preload-symbols"}}) {
    *Reader = share(access::findSwitch(Debugger, Setting));
    if (!*Reader)
      return createStringError("LLDB has no setting %s", Setting);
  }
  // The other is a target's, and the SB API would show the selected one's.
  lldb::SBStringList Shown = lldb::SBDebugger::GetInternalVariableValue(
      "symbols.load-on-demand", Debugger.GetInstanceName());
  if (StringRef(Shown.GetStringAtIndex(0)) ==
      toStringRef(access::isOn(LoadsOnDemand.get())))
    return Error::success();
  PreloadsSymbols = nullptr;
  return createStringError("a setting has its value elsewhere");
}

Error LldbDebuggers::watchSearchPaths(lldb::SBDebugger &Debugger) {
  lldb::SBPlatform Unused("remote-linux");
  Unused.SetSDKRoot("/probe");
  if (StringRef Root = access::sysrootOf(Unused);
      Unused.IsValid() &&
      (Root.size() != 6 || !isReadable(Root.data(), 6) || Root != "/probe"))
    return createStringError("a platform has its sysroot elsewhere");
  constexpr const char *Setting = "target.debug-file-search-paths";
  SearchPaths = share(access::findPaths(Debugger, Setting));
  return SearchPaths ? Error::success()
                     : createStringError("LLDB has no setting %s", Setting);
}

bool LldbDebuggers::preloads() const {
  return PreloadsSymbols && access::isOn(PreloadsSymbols.get()) &&
         !access::isOn(LoadsOnDemand.get());
}

DebugSearch LldbDebuggers::debugFilePlaces() {
  std::vector<std::string> Folders;
  if (SearchPaths)
    access::visitPaths(SearchPaths.get(),
                       [&](StringRef Each) { Folders.emplace_back(Each); });
  DebugSearch Places = DebugSearch::inLldb(std::move(Folders));
  Places.Fetch = locateDebugFile;
  for (lldb::SBDebugger &Each : alive()) {
    lldb::SBPlatform Selected = Each.GetSelectedPlatform();
    if (StringRef Root = access::sysrootOf(Selected); !Root.empty())
      Places.Sysroots.emplace_back(Root);
  }
  return Places;
}

void LldbDebuggers::warn(const Twine &Message) {
  std::fprintf(stderr, "fastindex: %s\n", printable(Message.str()).c_str());
}

bool LldbDebuggers::isInterrupted() {
  std::vector<lldb::SBDebugger> All = alive();
  return any_of(All, access::isInterrupted);
}

std::unique_ptr<ProgressBar> LldbDebuggers::showProgress(std::string Subject) {
  std::vector<lldb::SBDebugger> All = alive();
  return std::unique_ptr<ProgressBar>(access::showProgress(All, Subject));
}

} // namespace fastindex::plugin::bridge
