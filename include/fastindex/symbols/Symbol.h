#ifndef FASTINDEX_SYMBOLS_SYMBOL_H
#define FASTINDEX_SYMBOLS_SYMBOL_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace fastindex::symbols {

enum class Kind : uint8_t {
  Invalid,
  Absolute,
  Undefined,
  Code,
  Resolver,
  Data,
  SourceFile,
  Trampoline,
};

/// What LLDB knows of a symbol, but for its name.
struct Symbol {
  static constexpr uint32_t NoSection = UINT32_MAX;

  /// From the start of its section, if it has one.
  uint64_t Value = 0;
  uint64_t Size = 0;
  uint32_t Id = 0;
  /// The caller's number for the section.
  uint32_t Section = NoSection;
  uint16_t Flags = 0;
  Kind Is = Kind::Invalid;
  bool IsExternal : 1 = false, IsWeak : 1 = false, IsSynthetic : 1 = false,
                    HasSize : 1 = false;

  void guessSize(uint64_t Guess) {
    Size = Guess;
    HasSize = Guess != 0;
  }
};

enum class Scheme : uint8_t { Plain, Itanium, Rust, D, Swift, Microsoft };

/// Which names an LLDB takes for mangled ones, and what it makes of some
/// symbols.
struct NameRules {
  /// `_D` must be followed by a digit, or by `main`.
  bool StrictD = true;
  bool EmbeddedSwift = true;
  /// Names that begin with `.L` make no symbol.
  bool DropsLabels = true;
  /// A symbol with no other kind is data if its section takes memory.
  bool AllocatedIsData = false;
  /// On arm64, the thunks that LLD makes are trampolines.
  bool KnowsThunks = true;
  /// A thread-local symbol is data, wherever it is defined.
  bool ThreadLocalIsData = false;

  static constexpr NameRules forLldb(unsigned Major) {
    return {Major >= 19, Major >= 20, Major >= 22,
            Major >= 23, Major >= 19, Major >= 23};
  }

  Scheme schemeOf(llvm::StringRef Name) const;
};

/// Text with its hash, which serves both LLDB's string pool and the cache.
struct Name {
  /// Null for a symbol that no lookup by name finds.
  const char *Data = nullptr;
  uint64_t Hash = 0;
  uint32_t Size = 0;
  Scheme Mangling = Scheme::Plain;
  bool IsCode = false;
  /// It has a suffix that begins with `@`.
  bool IsVersioned = false;
  /// It is plain, and no lookup finds its symbol.
  bool IsOfThunk = false;

  static Name of(llvm::StringRef Text);
  /// \p Text must be followed by a NUL.
  static Name ofSymbol(llvm::StringRef Text, bool IsCode, NameRules Rules);

  llvm::StringRef text() const { return {Data, Size}; }
  llvm::StringRef unversioned() const { return text().split('@').first; }
};

} // namespace fastindex::symbols

#endif
