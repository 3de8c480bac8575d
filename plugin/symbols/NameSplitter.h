#ifndef FASTINDEX_PLUGIN_SYMBOLS_NAMESPLITTER_H
#define FASTINDEX_PLUGIN_SYMBOLS_NAMESPLITTER_H

#include "fastindex/symbols/NameParts.h"
#include "symbols/NameOutline.h"
#include "llvm/ADT/DenseMap.h"

namespace fastindex::symbols {

/// Demangles one name after another, as far as LLDB does to index it.
class NameSplitter {
public:
  struct Result {
    /// Method only for a constructor or destructor.
    NameParts::Role Is = NameParts::Role::None;
    /// Valid until the next call.
    llvm::StringRef Text;
    /// The hash of a function's scope.
    uint64_t Scope = 0;
  };

  explicit NameSplitter(const Demangler &With);
  ~NameSplitter();
  NameSplitter(const NameSplitter &) = delete;
  NameSplitter &operator=(const NameSplitter &) = delete;

  /// None for an Objective-C method, a Microsoft name, and a versioned name
  /// that can be demangled.
  std::optional<Result> split(const Name &Mangled);
  /// Empty if it cannot. Valid until the next call.
  llvm::StringRef demangle(const Name &Mangled);

private:
  llvm::StringRef print(Demangler::Printer Part);
  llvm::StringRef adopt(char *Text);
  std::optional<Result> splitByDemangler(const Name &Mangled);
  std::optional<Result> splitFunction(const Name &Mangled);

  const Demangler &With;
  Demangler::Itanium Parser{};
  /// From malloc: the demangler grows it with realloc.
  char *Buffer = nullptr;
  size_t Capacity = 0;
  /// From the hash of a mangled scope to that of its text. Scopes that are
  /// mangled differently may read the same, and LLDB goes by the text.
  llvm::DenseMap<uint64_t, uint64_t> Scopes;
  std::string Destructor;
};

} // namespace fastindex::symbols

#endif
