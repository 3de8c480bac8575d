// What we use of the private classes that LLDB's SDK does declare. liblldb
// exports none of their functions, so only virtual and inline members will do.
// The Sdk files are compiled once for each version.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SDK_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SDK_H

#include "lldb/host/Hooks.h"
#include "lldb/host/Layout.h"

namespace lldb_private {
class DataExtractor;
class FileSpec;
class ObjectFile;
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

/// In the Itanium ABI a pointer to a virtual member is its offset plus one.
template <class MemberPointer> unsigned slotOf(MemberPointer Member) {
  return std::bit_cast<std::array<uintptr_t, 2>>(Member)[0] / sizeof(void *);
}
SdkSlots slots();

inline FileHandle handleOf(SymbolFile &File) {
  return std::bit_cast<FileHandle>(&File);
}
inline SectionHandle handleOf(Section &Which) {
  return std::bit_cast<SectionHandle>(&Which);
}

ObjectInfo describe(SymbolFile &File, bool IsSplit);
SectionInfo turnLinkIntoStrings(SymbolFile &File);
std::string pathOf(const lldb_private::FileSpec &File);
std::string objectPath(SymbolFile &File);
/// That of the object's module. Null if it has none yet.
SymbolFile *openSymbolFile(lldb_private::ObjectFile &Object);

OwnedBytes bytesOf(DataExtractor &Data);
OwnedBytes contentOf(lldb_private::ObjectFile &Object);
/// As LLDB reads it: inflated and relocated.
OwnedBytes readSection(Section &Which);
bool isCompressed(const Section &Which);
/// Makes \p Into hold \p Content, as if LLDB had inflated \p Which itself.
void provideSection(Section &Which, const OwnedBytes &Content,
                    DataExtractor &Into);

std::recursive_mutex &moduleMutex(SymbolFile &File);

/// Constructs the result of a `GetTypeSystemForLanguage` that finds none.
void makeNoTypeSystem(void *Result);

/// Has LLDB look for a type at \p Ref, for the sake of what it reads on the
/// way.
void resolveTypeAt(SymbolFile &File, DieRef Ref);
void readUnitHeaders(SymbolFile &File);
void readPackageHeaders(SymbolFile &File);
/// If there are type units, this also renumbers the compile units.
uint32_t countCompileUnits(SymbolFile &File);
void markLoadedFromCache(SymbolFile &File);
bool wasSavedToCache(SymbolFile &File);
uint64_t debugInfoSize(SymbolFile &File);
/// Has LLDB look for the package or, with \p OpenDwos, open every `.dwo`, and
/// then call the method `AskedOfSplitFiles` of each that is open.
void askSplitFiles(SymbolFile &File, bool OpenDwos);
/// Has LLDB find the split unit of a unit of the main file, if it has one.
void linkSplitUnit(SymbolFile &File, uint32_t UnitIndex);

lookup::Function readLookupInfo(const void *LookupInfo);
lookup::TypeInScope readTypeQuery(void *TypeQuery);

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
