#include "lldb/host/access/symtab/LookupCommand.h"
#include "lldb/API/SBCommandInterpreter.h"
#include "lldb/API/SBCommandReturnObject.h"
#include "lldb/API/SBTarget.h"
#include "lldb/Interpreter/CommandInterpreter.h"
#include "lldb/Interpreter/Options.h"
#include "lldb/host/abi/RawVector.h"
#include "lldb/host/access/symtab/RawSymtab.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::access {
namespace {

struct LookupOptions : Options {
  static constexpr int ForSymbol = 1;

  int Kind;
  std::string Text;
  FileSpec File;
  addr_t Address, Offset;
  uint32_t Line;
  bool IsRegex;
};

/// Copies of bytes, which own nothing.
struct SymtabExcerpt {
  alignas(Symtab) char Table[sizeof(Symtab)];
  std::vector<RawSymbol> Symbols;
};
thread_local SymtabExcerpt *LastExcerpt = nullptr;

} // namespace

Word findLookupCommand(SBDebugger &Debugger) {
  SBCommandInterpreter Public = Debugger.GetCommandInterpreter();
  const auto &All = unwrap<CommandInterpreter>(Public).m_command_dict;
  auto Top = All.find("target");
  CommandObject *Found = Top == All.end() ? nullptr : Top->second.get();
  for (const char *Name : {"modules", "lookup"})
    Found = Found ? Found->GetSubcommandObject(Name) : nullptr;
  return asWord(Found);
}

Word interpreterOf(Word Command) {
  return asWord(&asPointer<CommandObject>(Command)->m_interpreter);
}

llvm::StringRef symbolPatternOf(Word Command) {
  const auto &Chosen = *static_cast<const LookupOptions *>(
      asPointer<CommandObject>(Command)->GetOptions());
  return Chosen.Kind == LookupOptions::ForSymbol && Chosen.IsRegex &&
                 isReadable(Chosen.Text.data(), Chosen.Text.size())
             ? llvm::StringRef(Chosen.Text)
             : "";
}

void reportInterrupt(Word Result) {
  SBCommandReturnObject(*asPointer<CommandReturnObject>(Result))
      .SetError("interrupted; not all symbols were searched");
}

/// The wrapper's object begins with the pointer to LLDB's.
static CommandReturnObject &resultIn(SBCommandReturnObject &Public) {
  return unwrap<CommandReturnObject>(unwrap<char>(Public));
}

void parseOptions(Word Command, SBTarget &Target, const char *Options) {
  auto &Own = *asPointer<CommandObject>(Command);
  // It needs a target, and the command that loads us may run without one.
  auto &Contexts = Own.m_interpreter.m_overriden_exe_contexts;
  TargetSP Unused;
  llvm::SaveAndRestore Scope(Contexts.empty() ? Unused
                                              : Contexts.top().m_target_sp,
                             Target.m_opaque_sp);
  SBCommandReturnObject Result;
  // That option lacks `-v`, which LLDB notices when it has parsed the others.
  Own.Execute((Options + std::string(" --show-variable-ranges")).c_str(),
              resultIn(Result));
}

Path runLookup(Word Command, SBTarget &Target) {
  auto &Own = *asPointer<CommandObjectParsed>(Command);
  SBCommandReturnObject Result;
  alignas(Args) char None[sizeof(Args)] = {};
  Own.m_exe_ctx.m_target_sp = Target.m_opaque_sp;
  Own.DoExecute(*reinterpret_cast<Args *>(None), resultIn(Result));
  Own.m_exe_ctx.m_target_sp.reset();
  return llvm::StringRef(Result.GetOutput());
}

Symtab &excerptOf(Symtab &Table, llvm::ArrayRef<uint32_t> Symbols) {
  dropExcerpt();
  SymtabExcerpt &New = *(LastExcerpt = new SymtabExcerpt());
  New.Symbols.reserve(Symbols.size());
  for (uint32_t Number : Symbols)
    New.Symbols.push_back(symbolsOf(Table)[Number]);
  auto &Copy = *reinterpret_cast<Symtab *>(New.Table);
  std::construct_at(&Copy.m_mutex);
  Copy.m_objfile = Table.m_objfile;
  std::copy_n(reinterpret_cast<const char *>(&New.Symbols),
              sizeof(RawVector<RawSymbol>),
              reinterpret_cast<char *>(&Copy.m_symbols));
  return Copy;
}

void dropExcerpt() { delete std::exchange(LastExcerpt, nullptr); }

} // namespace fastindex::plugin::access
