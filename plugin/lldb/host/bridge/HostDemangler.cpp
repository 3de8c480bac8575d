#include "lldb/host/bridge/HostDemangler.h"
#include "lldb/host/abi/LoadedImage.h"
#include "lldb/host/seam/Seam.h"

using namespace llvm;
using fastindex::symbols::Demangler;

namespace fastindex::plugin::bridge {

static Demangler Chosen;

Error findDemangler() {
  unsigned Major = seam::layout().Major;
  Chosen = Demangler::own();
  if (Major == Chosen.Major)
    return Error::success();
  return Demangler::in(LoadedImage::lldb().handle(), Major).moveInto(Chosen);
}

const Demangler &hostDemangler() { return Chosen; }

} // namespace fastindex::plugin::bridge
