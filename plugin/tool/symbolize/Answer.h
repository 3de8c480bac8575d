#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_ANSWER_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_ANSWER_H

#include "tool/symbolize/Request.h"
#include <variant>

namespace fastindex::tool {

/// Innermost first.
struct CallChain {
  std::vector<Frame> Frames;
};
/// The places of all symbols with one name.
struct Places {
  std::vector<Frame> Frames;
};
using Answer = std::variant<CallChain, Places, Global, std::vector<Local>>;

/// The text of a reply in the LLVM or GNU style.
std::string formatPlain(const Request &Asked, const Answer &Found,
                        const SymbolizeFlags &Flags);

/// One JSON object, without a line end.
std::string formatJson(const Request &Asked, const Answer &Found,
                       const SymbolizeFlags &Flags);
std::string formatJsonError(const Request &Asked, llvm::StringRef Message,
                            const SymbolizeFlags &Flags);

/// The numbered lines of source around a frame; empty if there are none.
std::string sourceContext(const Frame &At, int Lines);

/// Like printable, but tabs are at home in a line of source code or of input.
std::string printableLine(llvm::StringRef Line);

} // namespace fastindex::tool

#endif
