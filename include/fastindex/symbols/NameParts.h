#ifndef FASTINDEX_SYMBOLS_NAMEPARTS_H
#define FASTINDEX_SYMBOLS_NAMEPARTS_H

#include "fastindex/support/Memory.h"
#include "fastindex/symbols/Demangler.h"
#include "fastindex/symbols/Symbol.h"
#include "llvm/Support/Endian.h"

namespace fastindex::symbols {

/// What demangling adds to a list of names: for each, one more text by which
/// LLDB finds the symbol. It is most of the work, and depends on nothing but
/// the names, so it is what the cache keeps. The bytes, little-endian:
///
///   u32, u32   the number of names, and of texts
///   u32[]      for each name: its text's number * 8 + its Role
///   u32[]      where each text ends
///   char[]     the texts
class NameParts {
public:
  enum class Role : uint8_t {
    /// There is no text.
    None,
    NotDemangled,
    /// The text is the demangled name.
    Demangled,
    /// It is the base name of a function: in no scope, in one that has a
    /// constructor or destructor, or in another.
    Function,
    Method,
    Either,
  };
  static constexpr unsigned RoleBits = 3;

  /// Fails if LLDB indexes one of the names by rules that we do not follow.
  static llvm::Expected<NameParts> split(llvm::ArrayRef<Name> Names,
                                         const Demangler &With);
  /// Checks all of \p Encoded.
  static llvm::Expected<NameParts> decode(OwnedBytes Encoded, size_t Names);

  const OwnedBytes &encoded() const { return Encoded; }
  Role role(size_t Name) const { return Role(Codes[Name] % (1 << RoleBits)); }
  bool hasText(size_t Name) const { return role(Name) >= Role::Demangled; }
  uint32_t textOf(size_t Name) const { return Codes[Name] >> RoleBits; }
  size_t numTexts() const { return Ends.size(); }
  llvm::StringRef text(size_t Number) const {
    return Texts.slice(Number ? uint32_t(Ends[Number - 1]) : 0, Ends[Number]);
  }

private:
  OwnedBytes Encoded;
  llvm::ArrayRef<llvm::support::ulittle32_t> Codes, Ends;
  llvm::StringRef Texts;
};

} // namespace fastindex::symbols

#endif
