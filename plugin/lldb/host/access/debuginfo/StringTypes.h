// libstdc++'s strings in LLDB's type system and formatters.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_STRINGTYPES_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_DEBUGINFO_STRINGTYPES_H

#include "lldb/host/access/Edge.h"
#include "lldb/lldb-enumerations.h"

namespace fastindex::plugin::access {

/// Invalid unless \p CanonicalName is a string with the standard allocator.
/// Such an object begins with the pointer to its text.
lldb::BasicType characterOf(llvm::StringRef CanonicalName);

/// The type system in the result of `GetTypeSystemForLanguage`, if that was
/// asked for C++.
Word cxxTypeSystem(const void *Result, uint32_t Language);
/// Asks for a size, for the number of children and whether a type is forced.
Problem checkTypeSystem(Word System);
/// The true size of a string, or an array of them, that LLDB takes for empty
/// or whose size it does not know (\p Bits is 0). Otherwise 0.
uint64_t missingStringBits(Word System, Word Type, uint64_t Bits);
/// Of an `Expected` number. An error reads as 0.
bool hasError(const void *Result);
uint64_t readExpected(const void *Result);
void replaceExpected(void *Result, uint64_t Value);

/// Whether a summary of text fails as it should, when it is given no value.
bool refusesNoValue(Word Summary);
/// Whether \p Summary is LLDB's own for a string, and found no text.
/// \p Output is the `std::string` that it has filled.
bool hasMissedText(Word Summary, bool Succeeded, Word Output);
/// Lends \p Fill an empty `std::string`, which replaces \p Output if it agrees.
bool replaceOutput(Word Output, llvm::function_ref<bool(Word)> Fill);

} // namespace fastindex::plugin::access

#endif
