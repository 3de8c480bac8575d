#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_TYPEPARSER_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_TYPEPARSER_H

#include "lldb/contract/Rows.h"
#include "llvm/ADT/StringRef.h"

namespace fastindex::plugin {

/// LLDB's parser, when it is about to make a type of a DIE. For the thread that
/// it was called on, which holds the module's mutex.
class TypeParser {
public:
  /// In LLDB's table of its unit, so its children follow it.
  virtual HostDie &die() = 0;
  /// Its `DW_AT_name`, perhaps after its scopes.
  virtual llvm::StringRef name() = 0;
  /// Runs the parser. False if that made no type; it may then be run again.
  virtual bool parse() = 0;

protected:
  ~TypeParser() = default;
};

} // namespace fastindex::plugin

#endif
