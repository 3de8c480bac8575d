#ifndef FASTINDEX_UNITTESTS_LLDB_PLUGINFIXTURE_H
#define FASTINDEX_UNITTESTS_LLDB_PLUGINFIXTURE_H

#include "common/Scratch.h"
#include "index/Program.h"
#include "lldb/FakeHost.h"
#include "lldb/module/ModuleState.h"
#include "lldb/module/Plugin.h"

namespace fastindex::test {

struct PluginFixture : testing::Test {
  PluginFixture() {
    for (size_t Each = 0; Each < size_t(Proof::Count); ++Each)
      Switches.settle(Proof(Each), llvm::Error::success());
  }

  static Settings withoutCache() {
    Settings Chosen;
    Chosen.Cache = false;
    Chosen.Threads = 4;
    return Chosen;
  }

  /// Each unit has Cat::f, Dog::f and 200 types. 400 are enough for a build to
  /// begin in the background.
  static Sections manyUnits(unsigned Units = 400) {
    Program P;
    P.function("f", "_ZN3Cat1fEv").function("f", "_ZN3Dog1fEv");
    for (int I = 0; I < 200; ++I)
      P.type("", "some_long_type_name" + std::to_string(I));
    return P.endUnit(Units).sections();
  }

  void set(llvm::StringRef Key, llvm::StringRef Value) {
    Settings Chosen = *Tested.context().settings();
    Must(Chosen.set(Key, Value));
    Tested.context().changeSettings(Chosen);
  }

  std::shared_ptr<FakeModule> open(Sections Data, std::string Content = "") {
    auto Module = std::make_shared<FakeModule>(std::move(Data));
    Module->Content = std::move(Content);
    Tested.fileOpened(Module->file());
    return Module;
  }
  void close(std::shared_ptr<FakeModule> &Module) {
    Tested.fileClosed(Module->file());
    Module.reset();
  }

  /// None if the question is left to the host.
  std::optional<size_t> countRows(FakeModule &Module, const Lookup &Question) {
    size_t Rows = 0;
    auto Count = [&](const HostTables &Tables, llvm::function_ref<void()>) {
      for (llvm::ArrayRef<HostRow> Each : Tables)
        Rows += Each.size();
    };
    if (!Tested.lookUp(Module.file(), Module.index(), Question, Count))
      return std::nullopt;
    return Rows;
  }
  Lookup type(int Number) {
    return lookup::Name{
        Debugger.intern("some_long_type_name" + std::to_string(Number)),
        Table::Types};
  }

  ModuleStatus statusOf(FakeModule &Wanted) {
    ModuleStatus Status;
    Tested.forEachModule([&](ModuleState &Module) {
      if (Module.File == Wanted.file())
        Status = Module.status();
    });
    return Status;
  }

  FakeHost Debugger;
  Features Switches;
  Plugin Tested{Debugger.Lldb, Switches, withoutCache()};
};

} // namespace fastindex::test

#endif
