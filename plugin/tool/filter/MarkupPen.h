#ifndef FASTINDEX_PLUGIN_TOOL_FILTER_MARKUPPEN_H
#define FASTINDEX_PLUGIN_TOOL_FILTER_MARKUPPEN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace fastindex::tool {

/// Writes what replaces markup in colours of its own, and then goes back to
/// those that the text has set.
class MarkupPen {
public:
  MarkupPen(llvm::raw_ostream &Out, bool HasColors)
      : Out(Out), HasColors(HasColors) {
    Out.enable_colors(HasColors);
  }

  /// False unless \p Text is an escape sequence that markup allows.
  bool follow(llvm::StringRef Text);
  void reset();

  /// Between these two, a `{}` in \p Format stands for a value.
  void begin();
  void write(llvm::StringRef Format, llvm::ArrayRef<std::string> Values = {});
  void end();

  llvm::raw_ostream &Out;

private:
  using Colors = llvm::raw_ostream::Colors;

  void change(Colors To);

  const bool HasColors;
  std::optional<Colors> Color;
  bool IsBold = false;
};

} // namespace fastindex::tool

#endif
