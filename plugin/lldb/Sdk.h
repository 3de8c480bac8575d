// What we use of the private classes that LLDB's SDK does declare. liblldb
// exports none of their functions, so only virtual and inline members will do.
// Sdk.cpp is compiled once for each version.

#ifndef FASTINDEX_PLUGIN_LLDB_SDK_H
#define FASTINDEX_PLUGIN_LLDB_SDK_H

#include "fastindex/dwarf/Inflate.h"
#include "fastindex/dwarf/Sections.h"
#include "fastindex/index/Row.h"
#include <mutex>

namespace lldb {
class SBDebugger;
} // namespace lldb

namespace lldb_private {
class DataExtractor;
class FileSpec;
class Section;
class SymbolFile;
} // namespace lldb_private

namespace fastindex::plugin::sdk {

using lldb_private::DataExtractor;
using lldb_private::Section;
using lldb_private::SymbolFile;

unsigned majorVersion();

/// An SB object starts with the pointer to what it wraps. That is how we get
/// objects whose constructors liblldb hides.
template <class Private, class Wrapper> Private &unwrap(Wrapper &Public) {
  return **reinterpret_cast<Private **>(&Public);
}

struct VirtualSlots {
  /// Of `SymbolFile`.
  unsigned CalculateAbilities, GetDebugInfoSize, WasSavedToCache,
      GetModuleMutex, GetTypeSystem;
  /// Of `ObjectFile`.
  unsigned ReadSectionData;
  /// Of `Searcher`, and of `SearchFilter`.
  unsigned SearchCallback, CompUnitPasses;
};
VirtualSlots virtualSlots();

struct SectionInfo {
  std::shared_ptr<Section> Handle;
  uint64_t FileOffset = 0, FileSize = 0;
  bool IsCompressed = false;
  /// It comes from the symbol file's own object file.
  bool IsOwn = false;
};

/// The object file of a symbol file, and the sections that LLDB would read.
struct ObjectInfo {
  std::string Path, ModulePath;
  std::weak_ptr<const void> Module;
  /// Lives as long as the module.
  std::recursive_mutex *ModuleMutex = nullptr;
  /// Of the object in its file.
  uint64_t Offset = 0;
  OwnedBytes Content;
  bool LittleEndian = true;
  uint8_t AddressSize = 8;
  std::array<SectionInfo, NumSectionKinds> Sections;
  bool HasDebugNames = false, HasAppleTables = false;
  /// One of the object files of a Mach-O debug map.
  bool InDebugMap = false;
  /// Or it has no code at all; either way LLDB believes a row at address zero.
  bool HasCodeAtZero = true;
};
ObjectInfo describe(SymbolFile &File, bool IsSplit);
std::string pathOf(const lldb_private::FileSpec &File);
std::string objectPath(SymbolFile &File);

/// As LLDB reads it: inflated and relocated.
OwnedBytes readSection(Section &Which);
bool isCompressed(const Section &Which);
/// Makes \p Into hold \p Content, as if LLDB had inflated \p Which itself.
void provideSection(Section &Which, const OwnedBytes &Content,
                    DataExtractor &Into);

std::recursive_mutex &moduleMutex(SymbolFile &File);

/// Constructs the result of a `GetTypeSystemForLanguage` that finds none.
void makeNoTypeSystem(void *Result);

void readUnitHeaders(SymbolFile &File);
/// If there are type units, this also renumbers the compile units.
uint32_t countCompileUnits(SymbolFile &File);
void markLoadedFromCache(SymbolFile &File);
bool wasSavedToCache(SymbolFile &File);
/// Also has LLDB look for the package or, with \p OpenDwos, open every `.dwo`.
uint64_t debugInfoSize(SymbolFile &File, bool OpenDwos = false);
/// Has LLDB find the split unit of a unit of the main file, if it has one.
void linkSplitUnit(SymbolFile &File, uint32_t UnitIndex);

/// Names that are pooled, and may be null.
struct FunctionQuery {
  const char *FullName, *BaseName;
  TableSet Tables = 0;
};
FunctionQuery readLookupInfo(const void *LookupInfo);

struct TypeQueryNames {
  const char *Name = nullptr;
  /// Null unless the query rejects every type with another parent.
  const char *Parent = nullptr;
  /// It does not stop at the first match.
  bool WantsAll = false;
};
TypeQueryNames readTypeQuery(void *TypeQuery);

/// One of LLDB's global on/off settings, which can then be read on any thread;
/// the SB API would take locks. Null if there is no such setting.
std::function<bool()> findSwitch(lldb::SBDebugger &Debugger,
                                 llvm::StringRef Group, llvm::StringRef Name);
/// Unlike LLDB's own test, sees Ctrl-C from any thread.
bool isInterrupted(lldb::SBDebugger &Debugger);

/// The pointer that `ConstString` has for \p Text.
const char *intern(llvm::StringRef Text);

/// Calls that reach one method of the index each, for the self-check. Their
/// arguments are blank, so the index must not get to see them.
enum class Poke : uint8_t {
  Preload,
  GlobalsByName,
  GlobalsByRegex,
  FunctionsByRegex,
  Namespace,
  Dump
};
void poke(SymbolFile &File, Poke Which);

} // namespace fastindex::plugin::sdk

#endif
