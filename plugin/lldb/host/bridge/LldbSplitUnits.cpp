#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/bridge/LldbHost.h"
#include "lldb/host/seam/Seam.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

using access::real;

class LldbSplitUnits final : public SplitUnits {
  /// LLDB has no list of them, but it can be made to ask each something.
  Expected<std::vector<FileHandle>> splitFiles(FileHandle File) override {
    bool OpensAll = seam::layout().AskingOpensDwos;
    // While it opens them, it also asks files that it then drops.
    if (OpensAll)
      openDwos(File);
    std::vector<FileHandle> Found;
    seam::Intercept Listener([&](const Call &C) -> Returned {
      if (C.Of != Class::SplitSymbolFile)
        return C.Of == Class::ElfFile ? C.handle() : C.forward();
      // LLDB 18 asks a DWP once for each of its units.
      if (Found.empty() || Found.back() != FileHandle(C.Args[0]))
        Found.push_back(FileHandle(C.Args[0]));
      return OpensAll ? C.forward() : Returned();
    });
    access::askSplitFiles(real(File), /*OpenDwos=*/false);
    if (!OpensAll || !Found.empty())
      return Found;
    // It shows a DWP only through a unit, yet indexes its type units.
    access::Path Dwp =
        access::pathOf(*bridge::moduleOf(access::objectFileOf(real(File))));
    Dwp += ".dwp";
    if (sys::fs::exists(Dwp))
      return createStringError(Dwp + ": LLDB links no unit to it");
    return Found;
  }

  void openDwos(FileHandle File) override {
    access::askSplitFiles(real(File), /*OpenDwos=*/true);
  }

  void link(FileHandle File, uint32_t UnitNumber) override {
    if (!seam::layout().AskingOpensDwos)
      access::linkSplitUnit(real(File), UnitNumber);
  }

  void readDwpHeaders(FileHandle File) override {
    access::linkSplitUnit(real(File), DieRef::PackageFile);
  }
};

} // namespace

SplitUnits &splitUnits() {
  static SplitUnits &Only = *new LldbSplitUnits;
  return Only;
}

} // namespace fastindex::plugin::bridge
