// LLDB's `DWARFASTParserClang`, through which every type is made, from any kind
// of unit and whichever index found it.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_DWARFPARSER_H
#define FASTINDEX_PLUGIN_LLDB_HOST_UNDECLARED_DWARFPARSER_H

#include "lldb/contract/TypeParser.h"
#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin {

/// One call to `ParseTypeFromDWARF`, which may be made several times.
class DwarfParser final : public TypeParser {
public:
  explicit DwarfParser(const Call &C);
  ~DwarfParser();
  DwarfParser(const DwarfParser &) = delete;

  /// For the self-check, once LLDB has refused \p Refused of \p File in the
  /// call \p C. It must succeed before a DwarfParser is made.
  static llvm::Error findMembers(const Call &C, Word File,
                                 const HostDie &Refused);

  /// LLDB also calls its parser with none.
  bool hasDie() const { return Die.Unit && Die.Entry; }

  HostDie &die() override { return *Die.Entry; }
  llvm::StringRef name() override;
  bool parse() override;

private:
  /// LLDB's `DWARFDIE`.
  struct DieInUnit {
    Word Unit;
    HostDie *Entry;
  };

  bool forgetRefusal();

  const Call &C;
  const DieInUnit &Die;
  /// The call on this thread that led to this one.
  const DwarfParser *Outer;
  unsigned Tries = 0;
};

} // namespace fastindex::plugin

#endif
