#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_REQUESTREADER_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_REQUESTREADER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace fastindex::tool {

/// Reads standard input in batches of the lines that are already there.
class RequestReader {
public:
  /// A client that has been silent for this long is not in the middle of a
  /// report.
  static constexpr int IdleMilliseconds = 500;

  /// With \p Verbatim, lines keep their ends.
  explicit RequestReader(bool Verbatim) : Verbatim(Verbatim) {}

  /// Waits for one line, and never for more. Empty at the end of the input. The
  /// lines last until the next call.
  llvm::Expected<std::vector<llvm::StringRef>>
  next(llvm::function_ref<void()> OnIdle);

private:
  std::vector<llvm::StringRef> takeLines();

  const bool Verbatim;
  std::string Buffer;
  /// The bytes at the start of the buffer that have been handed out.
  size_t Taken = 0;
  /// How many of the bytes after those are known not to end a line.
  size_t Searched = 0;
  bool Ended = false;
};

} // namespace fastindex::tool

#endif
