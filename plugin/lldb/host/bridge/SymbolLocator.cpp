// LLDB decides whether to ask debuginfod, which servers, for how long and where
// to keep the file, and gives a plugin no call for any of that. But it does all
// of it for a module without DWARF. So we open a module that has nothing but
// the build id, and see which file LLDB comes back with.

#include "lldb/host/bridge/SymbolLocator.h"
#include "lldb/API/SBModule.h"
#include "lldb/API/SBModuleSpec.h"
#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/seam/Seam.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::ELF;

namespace fastindex::plugin::bridge {

namespace {

/// An ELF file with one note.
struct Stub {
  static constexpr size_t MaxId = 64;

  explicit Stub(Bytes BuildId) {
    copy(StringRef(ElfMagic), Header.e_ident);
    Header.e_ident[EI_CLASS] = ELFCLASS64;
    Header.e_ident[EI_DATA] = ELFDATA2LSB;
    Header.e_ident[EI_VERSION] = EV_CURRENT;
    Note.n_descsz = BuildId.size();
    copy(BuildId, Id);
    Sections[1] = {.sh_type = SHT_STRTAB,
                   .sh_offset = offsetof(Stub, Owner),
                   .sh_size = sizeof(Owner)};
    Sections[2] = {.sh_type = SHT_NOTE,
                   .sh_offset = offsetof(Stub, Note),
                   .sh_size = sizeof(Note) + sizeof(Owner) +
                              alignTo(BuildId.size(), 4)};
  }

  Elf64_Ehdr Header = {.e_type = ET_DYN,
                       .e_machine = EM_X86_64,
                       .e_version = EV_CURRENT,
                       .e_shoff = sizeof(Elf64_Ehdr),
                       .e_ehsize = sizeof(Elf64_Ehdr),
                       .e_shentsize = sizeof(Elf64_Shdr),
                       .e_shnum = 3,
                       .e_shstrndx = 1};
  Elf64_Shdr Sections[3] = {};
  Elf64_Nhdr Note = {.n_namesz = 4, .n_type = NT_GNU_BUILD_ID};
  /// It also names the sections.
  char Owner[4] = "GNU";
  uint8_t Id[MaxId] = {};
};

} // namespace

std::string locateDebugFile(Bytes BuildId) {
  if (BuildId.size() > Stub::MaxId)
    return "";
  int Descriptor = memfd_create("fastindex", MFD_CLOEXEC);
  if (Descriptor < 0)
    return "";
  scope_exit Close([&] { close(Descriptor); });
  Stub Content(BuildId);
  if (write(Descriptor, &Content, sizeof(Content)) != sizeof(Content))
    return "";
  std::string Path = "/proc/self/fd/" + itostr(Descriptor), Found;
  {
    seam::Intercept Watch([&](const Call &C) -> Returned {
      if (!C.is(Class::SymbolFile, Method::CalculateAbilities))
        return C.forward();
      Found = std::string(
          access::pathOf(access::objectFileOf(C.arg<access::SymbolFile>(0))));
      // Without abilities, it reads none of the DWARF.
      return {};
    });
    lldb::SBModuleSpec Spec;
    Spec.SetFileSpec(lldb::SBFileSpec(Path.c_str(), /*resolve=*/false));
    Spec.SetUUIDBytes(BuildId.data(), BuildId.size());
    lldb::SBModule(Spec).GetSymbolFileSpec();
  }
  lldb::SBModule::GarbageCollectAllocatedModules();
  return Found == Path ? "" : Found;
}

} // namespace fastindex::plugin::bridge
