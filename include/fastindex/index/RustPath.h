// The path of a Rust function or type, whoever spelled it: the user, either
// mangling, or a DIE's name. These all stand for one function:
//
//   Vec::push                         alloc::vec::Vec<T,A>::push   (legacy)
//   std::vec::Vec::<u32>::push        <alloc::vec::Vec<u32>>::push (v0)

#ifndef FASTINDEX_INDEX_RUSTPATH_H
#define FASTINDEX_INDEX_RUSTPATH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace fastindex {

/// Without the hash. None unless \p Linkage has one of Rust's two manglings.
std::optional<std::string> demangleRust(llvm::StringRef Linkage);

/// Points into the text that it was parsed from.
struct RustPath {
  using Segments = llvm::SmallVector<llvm::StringRef, 6>;

  /// Takes any text. What is no path gives names that no function has.
  static RustPath parse(llvm::StringRef Text);

  /// Whether the user can mean this function by \p Typed.
  bool isMeantBy(const RustPath &Typed) const;
  /// Its plain paths, each of which ends with \p Typed's segments, of which the
  /// last may be cut short, and then what this gives.
  std::vector<std::string> completions(const RustPath &Typed) const;

  /// In `a::<impl Trait for Type>::f` and `<Type as Trait>::f`: `a`; the type,
  /// and then any trait; `f`. A plain path has only Names, and at least one.
  Segments Module;
  std::vector<RustPath> Owners;
  Segments Names;
  /// The generic arguments of all that, in order.
  std::vector<RustPath> Arguments;
};

} // namespace fastindex

#endif
