// `image lookup`, whose class no header declares, and its search of symbols.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_LOOKUPCOMMAND_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ACCESS_SYMTAB_LOOKUPCOMMAND_H

#include "lldb/API/SBDebugger.h"
#include "lldb/host/access/Edge.h"

namespace fastindex::plugin::access {

/// Zero if there is none.
Word findLookupCommand(lldb::SBDebugger &Debugger);
Word interpreterOf(Word Command);
/// The pattern, if the command's options are those of `-r -s`.
llvm::StringRef symbolPatternOf(Word Command);
/// \p Result is the `CommandReturnObject` of a command.
void reportInterrupt(Word Result);

// For the self-check. LLDB counts neither as a use of the command.
void parseOptions(Word Command, lldb::SBTarget &Target, const char *Options);
/// With the options that it parsed last. Gives what it prints.
Path runLookup(Word Command, lldb::SBTarget &Target);

/// A table that has only those symbols, and is good for nothing but that
/// search. It lives until this thread's next call.
Symtab &excerptOf(Symtab &Table, llvm::ArrayRef<uint32_t> Symbols);
void dropExcerpt();

} // namespace fastindex::plugin::access

#endif
