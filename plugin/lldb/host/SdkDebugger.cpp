#include "lldb/host/SdkDebugger.h"
#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/Interpreter/CommandInterpreter.h"
#include "lldb/Interpreter/OptionValueBoolean.h"
#include "lldb/Interpreter/OptionValueFileSpecList.h"
#include "lldb/Interpreter/OptionValueProperties.h"
#include "lldb/Interpreter/OptionValueRegex.h"
#include "lldb/Target/Platform.h"
#include "llvm/ADT/StringExtras.h"
#include <list>
#if FASTINDEX_LLDB >= 20
#include "lldb/API/SBProgress.h"
#endif

using namespace lldb;
using namespace lldb_private;
using llvm::StringRef;

namespace fastindex::plugin::sdk {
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
  Bars(std::vector<SBDebugger> Debuggers, std::string Name)
      : Subject(std::move(Name)) {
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
  Bars(const std::vector<SBDebugger> &, const std::string &) {}
  void show(double) override {}
};
#endif

} // namespace

std::function<bool()> findSwitch(SBDebugger &Public, StringRef Setting) {
  OptionValueSP Value = findSetting(Public, Setting, OptionValue::eTypeBoolean);
  if (!Value)
    return nullptr;
  return [Value] {
    return static_cast<OptionValueBoolean &>(*Value).GetCurrentValue();
  };
}

std::function<std::vector<std::string>()> findPaths(SBDebugger &Public,
                                                    StringRef Setting) {
  OptionValueSP Value =
      findSetting(Public, Setting, OptionValue::eTypeFileSpecList);
  if (!Value)
    return nullptr;
  return [Value] {
    auto &List = static_cast<OptionValueFileSpecList &>(*Value);
    std::lock_guard Lock(List.m_mutex);
    std::vector<std::string> Paths;
    for (const FileSpec &Each : List.m_current_value)
      Paths.push_back(pathOf(Each));
    return Paths;
  };
}

std::string sysrootOf(SBDebugger &Public) {
  SBPlatform Selected = Public.GetSelectedPlatform();
  return Selected.IsValid() ? unwrap<Platform>(Selected).GetSDKRootDirectory()
                            : "";
}

/// liblldb hides the constructor, so this assigns to a copy of a setting.
std::shared_ptr<const void> compileRegex(SBDebugger &Public,
                                         StringRef Pattern) {
  OptionValueSP Setting =
      findSetting(Public, "target.process.thread.step-avoid-regexp",
                  OptionValue::eTypeRegex);
  if (!Setting)
    return nullptr;
  OptionValueSP Copy = Setting->DeepCopy(nullptr);
  // It hides the destructor of the result too.
  alignas(Status) char Result[sizeof(Status)];
  new (Result) Status(Copy->SetValueFromString(Pattern));
  return {Copy, &static_cast<OptionValueRegex &>(*Copy).m_regex};
}

bool isInterrupted(SBDebugger &Debugger) {
  SBCommandInterpreter Interpreter = Debugger.GetCommandInterpreter();
  return Debugger.InterruptRequested() ||
         (Interpreter.IsValid() &&
          unwrap<CommandInterpreter>(Interpreter).m_command_state ==
              CommandInterpreter::CommandHandlingState::eInterrupted);
}

bool knowsInterpreter(SBDebugger &Public) {
  SBCommandInterpreter Wrapper = Public.GetCommandInterpreter();
  auto &Interpreter = unwrap<CommandInterpreter>(Wrapper);
  return &Interpreter.GetDebugger() == &unwrap<Debugger>(Public) &&
         Interpreter.m_comment_char == '#';
}

std::unique_ptr<ProgressBar> showProgress(std::vector<SBDebugger> Debuggers,
                                          std::string Subject) {
  return std::make_unique<Bars>(std::move(Debuggers), std::move(Subject));
}

} // namespace fastindex::plugin::sdk
