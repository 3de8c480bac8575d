#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_REQUEST_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_REQUEST_H

#include "tool/symbolize/Flags.h"

namespace fastindex::tool {

/// One line of input.
struct Request {
  enum class Kind : uint8_t { Code, Data, Frame };

  /// A line that is blank or bad gives a request without address or symbol.
  static Request parse(llvm::StringRef Line, const SymbolizeFlags &Flags);

  std::string moduleName() const;
  bool isValid() const { return Address || Symbol.data(); }

  Kind Wants = Kind::Code;
  /// A path or a build id, as typed.
  llvm::StringRef Module;
  bool ByBuildId = false;
  std::optional<uint64_t> Address;
  llvm::StringRef Symbol;
  uint64_t SymbolOffset = 0;
  /// Why the line is bad.
  llvm::StringRef Problem;
};

/// In upper case; empty if \p Text is no build id.
std::string normalBuildId(llvm::StringRef Text);

} // namespace fastindex::tool

#endif
