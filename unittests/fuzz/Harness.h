// What the fuzzers share: the form of an input, and what must hold for any.

#ifndef FASTINDEX_UNITTESTS_FUZZ_HARNESS_H
#define FASTINDEX_UNITTESTS_FUZZ_HARNESS_H

#include "fastindex/index/IndexBuilder.h"

namespace fastindex::fuzz {

/// A byte of flags, then fields. They stand between separators, not behind
/// lengths, so that a mutation can resize one. make-seeds writes the same.
class Input {
public:
  explicit Input(Bytes Data);

  BuildOptions options() const;
  /// The next field, in an allocation of its own, so that ASan sees its ends.
  std::vector<uint8_t> field();
  /// The next fields, one for each of DieSections.
  Sections sections(bool IsSplit);

private:
  uint8_t Flags = 0;
  llvm::StringRef Rest;
};

/// Aborts with \p Claim unless it holds.
void require(bool Holds, const llvm::Twine &Claim);

/// Builds an index. It must agree with itself, and an error must give a place.
void checkBuild(const BuildOptions &Options, Sections Main,
                std::optional<Sections> Package);

} // namespace fastindex::fuzz

#endif
