#include "lldb/host/hooks/LentAbbrevs.h"
#include "lldb/host/undeclared/DebugInfo.h"
#include <mutex>

namespace fastindex::plugin::bridge {
namespace {

struct Loans {
  /// Never destroyed: LLDB may close a file while the process exits.
  static Loans &get() {
    static Loans &Only = *new Loans;
    return Only;
  }

  std::mutex Mutex;
  llvm::DenseMap<FileHandle, std::shared_ptr<const HostAbbrevs>> ByFile;
};

} // namespace

Returned judgeWithAbbrevs(const Call &Judge,
                          std::shared_ptr<const HostAbbrevs> Ours) {
  auto &File = Judge.arg<access::SymbolFile>(0);
  access::AbbrevMap *&Map = units::abbrevsOf(File);
  Map = access::makeAbbrevMap(Ours->Forms);
  Returned Abilities = Judge.forward();
  access::release(std::exchange(Map, access::makeAbbrevMap(Ours->Sets)));
  std::lock_guard Lock(Loans::get().Mutex);
  Loans::get().ByFile[access::handleOf(File)] = std::move(Ours);
  return Abilities;
}

void takeBackAbbrevs(FileHandle File) {
  std::lock_guard Lock(Loans::get().Mutex);
  if (Loans::get().ByFile.erase(File))
    access::release(
        std::exchange(units::abbrevsOf(access::real(File)), nullptr));
}

} // namespace fastindex::plugin::bridge
