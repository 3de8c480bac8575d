#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_OBJECTINFO_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_OBJECTINFO_H

#include "fastindex/dwarf/Sections.h"
#include "lldb/contract/Handles.h"

namespace fastindex::plugin {

/// A module of the host's, which this may outlive. For any thread.
class HostModule {
public:
  HostModule(uintptr_t Id, std::string Path) : Id(Id), Path(std::move(Path)) {}
  virtual ~HostModule() = default;

  /// Null if the host has let it go.
  virtual std::shared_ptr<const void> keepAlive() const = 0;
  virtual bool isGone() const = 0;

  /// No other module has it while this object lives.
  const uintptr_t Id;
  const std::string Path;
};
using ModuleRef = std::shared_ptr<const HostModule>;

struct SectionInfo {
  /// Null if there is no such section.
  std::shared_ptr<const void> Owner;
  SectionHandle Handle{};
  uint64_t FileOffset = 0, FileSize = 0;
  bool IsCompressed = false;
  /// It comes from the symbol file's own object file.
  bool IsOwn = false;

  explicit operator bool() const { return Owner != nullptr; }
};

/// The object file of a symbol file, and the sections that LLDB would read.
struct ObjectInfo {
  std::string Path, ModulePath;
  ModuleRef Module;
  /// Lives as long as the module.
  HostMutex *ModuleMutex = nullptr;
  /// Of the object in its file.
  uint64_t Offset = 0;
  OwnedBytes Content;
  bool LittleEndian = true;
  uint8_t AddressSize = 8;
  std::array<SectionInfo, NumSectionKinds> Sections;
  bool HasDebugNames = false, HasAppleTables = false;
  /// As after `dwz -m`.
  bool NamesSharedFile = false;
  /// Its `.comment` names the Rust compiler.
  bool NamesRustc = false;
  /// One of the object files of a Mach-O debug map.
  bool InDebugMap = false;
  /// LLDB believes no row of a line table below it. Zero if there is no code.
  uint64_t FirstCodeAddress = 0;

  const SectionInfo &operator[](SectionKind Kind) const {
    return Sections[size_t(Kind)];
  }
};

} // namespace fastindex::plugin

#endif
