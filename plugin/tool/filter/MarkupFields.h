#ifndef FASTINDEX_PLUGIN_TOOL_FILTER_MARKUPFIELDS_H
#define FASTINDEX_PLUGIN_TOOL_FILTER_MARKUPFIELDS_H

#include "llvm/DebugInfo/Symbolize/Markup.h"
#include "llvm/Support/raw_ostream.h"

namespace fastindex::tool {

/// Reads the fields of one markup element in order. The first fault is reported
/// in llvm-symbolizer's words, and all that follows it reads as nothing.
class MarkupFields {
public:
  MarkupFields(const llvm::symbolize::MarkupNode &Element, llvm::StringRef Line,
               llvm::raw_ostream &Complaints)
      : Element(Element), Line(Line), Complaints(Complaints) {}

  explicit operator bool() const { return !Failed; }

  void needsAtLeast(size_t Count);
  /// With these two, more is only a warning.
  void needs(size_t Count);
  void takesAtMost(size_t Count);

  llvm::StringRef text();
  void keyword(llvm::StringRef Wanted, llvm::StringRef Otherwise);
  uint64_t number(llvm::StringRef Meaning, unsigned Radix = 0);
  uint64_t address();
  /// In lower case.
  std::string buildId();
  std::string mode();
  /// An address and, if that is the last field, its type. A return address
  /// gives one inside its call.
  uint64_t codeAddress(bool IsReturnByDefault);

  /// Points at a field.
  void fail(const llvm::Twine &Problem, size_t Field);
  void failAt(const llvm::Twine &Problem, const char *Place);

private:
  void report(llvm::StringRef Kind, const llvm::Twine &Problem,
              const char *Place);
  void reportCount(bool IsError, llvm::StringRef Bound, size_t Count);
  /// Of the field that was read last.
  void require(bool Holds, llvm::StringRef Meaning);

  const llvm::symbolize::MarkupNode &Element;
  llvm::StringRef Line;
  llvm::raw_ostream &Complaints;
  size_t Next = 0;
  bool Failed = false;
};

} // namespace fastindex::tool

#endif
