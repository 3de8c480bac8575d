#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_GNULOOKUP_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_GNULOOKUP_H

#include "fastindex/support/Lazy.h"
#include "tool/symbolize/Answer.h"
#include "llvm/Object/ObjectFile.h"

namespace fastindex::tool {

/// What GNU addr2line makes of a module's sections and symbols. Thread-safe.
class GnuLookup {
public:
  /// Fails if the file lacks the section or the format that the flags name. An
  /// object file must have its sections apart.
  static llvm::Expected<std::unique_ptr<GnuLookup>>
  create(const Module &Of, const SymbolizeFlags &Flags);
  GnuLookup(const Module &Of, const SymbolizeFlags &Flags)
      : Of(Of), Flags(Flags) {}

  /// Gives \p Asked the address that GNU's tool prints for it.
  void settle(Request &Asked) const;
  CallChain callsAt(uint64_t Address) const;

private:
  struct Function {
    uint64_t Section, Address, Size, Number;
    llvm::StringRef Name;
    std::optional<llvm::StringRef> File;
  };

  const llvm::object::ObjectFile &object() const {
    return Of.binary().object();
  }
  /// As the file has it, before the sections were moved.
  uint64_t statedAddress(llvm::object::SectionRef Section) const;
  uint64_t addressOf(llvm::StringRef Symbol, uint64_t Offset) const;
  std::vector<Function> listFunctions() const;
  const Function *functionBefore(llvm::object::SectionRef In,
                                 uint64_t Address) const;
  CallChain callsIn(llvm::object::SectionRef Section, uint64_t Offset) const;

  const Module &Of;
  const SymbolizeFlags &Flags;
  /// Those that take memory; or the one that was asked for, if it does.
  std::vector<llvm::object::SectionRef> Searched;
  mutable Lazy<std::vector<Function>> Functions;
};

} // namespace fastindex::tool

#endif
