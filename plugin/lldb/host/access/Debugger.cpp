#include "lldb/host/access/Debugger.h"
#include "lldb/API/SBBroadcaster.h"
#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/Interpreter/CommandInterpreter.h"
#include "lldb/Interpreter/OptionValueBoolean.h"
#include "lldb/Interpreter/OptionValueFileSpecList.h"
#include "lldb/Interpreter/OptionValueProperties.h"
#include "lldb/Interpreter/OptionValueRegex.h"
#include "lldb/Target/Platform.h"
#include "lldb/host/access/Inside.h"
#include "lldb/host/access/Module.h"
#include "llvm/ADT/StringExtras.h"
#include <list>
#if FASTINDEX_LLDB >= 20
#include "lldb/API/SBProgress.h"
#endif

using namespace lldb;
using namespace lldb_private;
using llvm::StringRef;

namespace fastindex::plugin::access {
namespace {

OptionValueSP findSetting(SBDebugger &Public, StringRef Setting,
                          OptionValue::Type Type) {
  OptionValueSP Value = unwrap<Debugger>(Public).GetValueProperties();
  for (StringRef Key : llvm::split(Setting, '.'))
    Value = Value && Value->GetType() == OptionValue::eTypeProperties
                ? static_cast<OptionValueProperties &>(*Value).GetValueForKey(
                      nullptr, Key)
                : nullptr;
  return Value && Value->GetType() == Type ? Value : nullptr;
}

#if FASTINDEX_LLDB >= 20
class Bars : public ProgressBar {
public:
  Bars(llvm::MutableArrayRef<SBDebugger> Debuggers, StringRef Name)
      : Subject(Name) {
    for (SBDebugger &Each : Debuggers)
      All.emplace_back("fastindex: indexing", Subject.c_str(), 100, Each);
  }
  /// Reaching 100 would end the bar, so that is left to its destructor.
  void show(double Fraction) override {
    auto Now = static_cast<uint64_t>(Fraction * 99);
    if (Now <= Percent)
      return;
    // LLDB 20 aborts on a null description.
    for (SBProgress &Bar : All)
      Bar.Increment(Now - Percent, Subject.c_str());
    Percent = Now;
  }

private:
  std::string Subject;
  std::list<SBProgress> All;
  uint64_t Percent = 0;
};
#else
/// Before 20, LLDB gives a plugin no way to report progress.
struct Bars : ProgressBar {
  Bars(llvm::MutableArrayRef<SBDebugger>, StringRef) {}
  void show(double) override {}
};
#endif

} // namespace

Kept *findSwitch(SBDebugger &Public, StringRef Setting) {
  OptionValueSP Value = findSetting(Public, Setting, OptionValue::eTypeBoolean);
  return Value ? new Kept{Value} : nullptr;
}

Kept *findPaths(SBDebugger &Public, StringRef Setting) {
  OptionValueSP Value =
      findSetting(Public, Setting, OptionValue::eTypeFileSpecList);
  return Value ? new Kept{Value} : nullptr;
}

bool isOn(const void *Switch) {
  return static_cast<const OptionValueBoolean *>(Switch)->GetCurrentValue();
}

void visitPaths(const void *Paths, llvm::function_ref<void(StringRef)> Visit) {
  const auto &List = *static_cast<const OptionValueFileSpecList *>(Paths);
  std::lock_guard Lock(List.m_mutex);
  for (const FileSpec &Each : List.m_current_value)
    Visit(pathOf(Each));
}

StringRef sysrootOf(SBPlatform &Public) {
  return Public.IsValid()
             ? StringRef(unwrap<Platform>(Public).GetSDKRootDirectory())
             : "";
}

/// liblldb hides the constructor, so this assigns to a copy of a setting.
Kept *compileRegex(SBDebugger &Public, StringRef Pattern) {
  OptionValueSP Setting =
      findSetting(Public, "target.process.thread.step-avoid-regexp",
                  OptionValue::eTypeRegex);
  if (!Setting)
    return nullptr;
  OptionValueSP Copy = Setting->DeepCopy(nullptr);
  // It hides the destructor of the result too.
  alignas(Status) char Result[sizeof(Status)];
  new (Result) Status(Copy->SetValueFromString(Pattern));
  return new Kept{{Copy, &static_cast<OptionValueRegex &>(*Copy).m_regex}};
}

bool isInterrupted(SBDebugger &Debugger) {
  SBCommandInterpreter Interpreter = Debugger.GetCommandInterpreter();
  return Debugger.InterruptRequested() ||
         (Interpreter.IsValid() &&
          unwrap<CommandInterpreter>(Interpreter).m_command_state ==
              CommandInterpreter::CommandHandlingState::eInterrupted);
}

bool isInterpreterInterrupted(Word Interpreter) {
  SBDebugger Public(asPointer<CommandInterpreter>(Interpreter)
                        ->GetDebugger()
                        .shared_from_this());
  return isInterrupted(Public);
}

bool knowsInterpreter(SBDebugger &Public) {
  SBCommandInterpreter Wrapper = Public.GetCommandInterpreter();
  auto &Interpreter = unwrap<CommandInterpreter>(Wrapper);
  return &Interpreter.GetDebugger() == &unwrap<Debugger>(Public) &&
         Interpreter.m_comment_char == '#';
}

ProgressBar *showProgress(llvm::MutableArrayRef<SBDebugger> Debuggers,
                          StringRef Subject) {
  return new Bars(Debuggers, Subject);
}

void addCommands(SBDebugger &Debugger, const char *Name, const char *Help,
                 llvm::ArrayRef<Subcommand> Parts) {
  SBCommand Root =
      Debugger.GetCommandInterpreter().AddMultiwordCommand(Name, Help);
  // An empty repeat command makes Enter do nothing.
  for (const Subcommand &Each : Parts)
    Root.AddCommand(Each.Name, Each.Runner, Each.Help, Each.Syntax, "");
}

bool silence(SBBroadcaster &Public) {
  Broadcaster *Own = Public.m_opaque_ptr;
  auto *Inner = Own->m_broadcaster_sp.get();
  if (!isReadable(Inner, sizeof(*Inner)) || &Inner->m_broadcaster != Own ||
      Inner->m_primary_listener_mask != UINT32_MAX)
    return false;
  std::lock_guard Lock(Inner->m_listeners_mutex);
  Inner->m_listeners.clear();
  return true;
}

} // namespace fastindex::plugin::access
