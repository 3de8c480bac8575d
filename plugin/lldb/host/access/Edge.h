// What may cross the edge of host/access.
//
// This folder reads and fills the private classes that LLDB's SDK declares.
// liblldb exports none of their functions, so only virtual and inline members
// will do. It is compiled once for each version, and for each C++ library that
// an LLDB may be built with, while the rest of the plugin always has libstdc++.
// So its headers name no type of the standard library, and neither does
// anything that it calls in the rest: not even `llvm::Error`, whose payload has
// a `std::string`.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_EDGE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_EDGE_H

#include "lldb/contract/Handles.h"
#include "lldb/host/abi/Memory.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Twine.h"

namespace lldb_private {
class BreakpointResolverFileLine;
class CompileUnit;
class DataExtractor;
class DWARFCallFrameInfo;
class FileSpec;
class Module;
class ObjectFile;
class Section;
class SectionList;
class SymbolContext;
class SymbolContextList;
class SymbolFile;
class Symtab;
} // namespace lldb_private

namespace fastindex::plugin::access {

using lldb_private::CompileUnit;
using lldb_private::DataExtractor;
using lldb_private::FileSpec;
using lldb_private::Module;
using lldb_private::ObjectFile;
using lldb_private::Section;
using lldb_private::SectionList;
using lldb_private::SymbolContext;
using lldb_private::SymbolContextList;
using lldb_private::SymbolFile;
using lldb_private::Symtab;
using FrameInfo = lldb_private::DWARFCallFrameInfo;
using LineResolver = lldb_private::BreakpointResolverFileLine;

using Path = llvm::SmallString<128>;
/// Null if there is none.
using Problem = const char *;

/// One of LLDB's shared pointers. Whoever gets one must release it.
struct Kept;
void release(Kept *Reference);
const void *pointee(const Kept *Reference);

struct KeptBytes {
  llvm::ArrayRef<uint8_t> Data;
  Kept *Owner;
};

inline FileHandle handleOf(SymbolFile &File) {
  return FileHandle(asWord(&File));
}
inline SectionHandle handleOf(Section &Which) {
  return SectionHandle(asWord(&Which));
}
inline UnitHandle handleOf(CompileUnit &Unit) {
  return UnitHandle(asWord(&Unit));
}
inline SymbolFile &real(FileHandle File) {
  return *asPointer<SymbolFile>(Word(File));
}
inline Section &real(SectionHandle Which) {
  return *asPointer<Section>(Word(Which));
}
inline CompileUnit &real(UnitHandle Unit) {
  return *asPointer<CompileUnit>(Word(Unit));
}

} // namespace fastindex::plugin::access

#endif
