#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_SYMBOLFILE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_SYMBOLFILE_H

#include "lldb/contract/Rows.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

ObjectFile &objectFileOf(SymbolFile &File);
HostMutex &moduleMutex(SymbolFile &File);
/// Constructs the result of a `GetTypeSystemForLanguage` that finds none.
void makeNoTypeSystem(void *Result);

/// The `DWARFASTParser` for C++; zero if there is none.
Word typeParser(SymbolFile &File);
/// That of its module, which differs for a split file. It may be null.
SymbolFile *mainSymbolFile(SymbolFile &File);

void markLoadedFromCache(SymbolFile &File);
bool wasSavedToCache(SymbolFile &File);
uint64_t debugInfoSize(SymbolFile &File);
uint64_t parseMicroseconds(SymbolFile &File);

/// Has LLDB look for a type at \p Ref, for the sake of what it reads on the
/// way.
void resolveTypeAt(SymbolFile &File, DieRef Ref);
/// Has LLDB make the declaration of a scope in `.debug_info`.
void makeScopeAt(SymbolFile &File, uint64_t Die);
void readUnitHeaders(SymbolFile &File);
/// Has LLDB find the split unit of a unit of the main file, if it has one.
void linkSplitUnit(SymbolFile &File, uint32_t UnitIndex);
/// Has LLDB look for the DWP or, with \p OpenDwos, open every `.dwo`, and then
/// call the method `AskedOfSplitFiles` of each that is open.
void askSplitFiles(SymbolFile &File, bool OpenDwos);
/// Has LLDB list them, and count them if it can.
void reportSplitFiles(SymbolFile &File);

/// If there are type units, this also renumbers the compile units.
uint32_t countCompileUnits(SymbolFile &File);
/// Null if LLDB cannot make it.
CompileUnit *compileUnit(SymbolFile &File, uint32_t Index);
bool parseLineTable(SymbolFile &File, CompileUnit &Unit);

/// The unit in which LLDB looks for a file address; it may be null.
CompileUnit *unitAt(SymbolFile &File, uint64_t Address);
/// Has LLDB read that unit's DIEs and make its table of functions.
void findFunctionAt(SymbolFile &File, uint64_t Address);
// These take the arguments of `ResolveSymbolContext`.
bool needsUnit(uint32_t Scope);
uint64_t fileAddressOf(const void *Address);
/// The unit whose DIEs it would read, or null.
CompileUnit *unitToRead(SymbolFile &File, const void *Address, uint32_t Scope);

/// Calls that reach one method of the index each, for the self-check. Only a
/// name is real among their arguments, so no other may reach the index.
enum class Poke : uint8_t {
  Preload,
  GlobalsByName,
  GlobalsByRegex,
  FunctionsByRegex,
  Namespace,
  Dump
};
void poke(SymbolFile &File, Poke Which);

} // namespace fastindex::plugin::access

#endif
