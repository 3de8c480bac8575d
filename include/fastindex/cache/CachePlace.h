// How a file that was made from whole files is found, and known to be fresh.
//
// It is named by a fingerprint: the size and a few samples of the main input.
// That is cheap, follows a copy, and tells a certain miss at once. It proves
// nothing, though. The proof is a hash of all the inputs, kept in the header.
// Hashing takes a while, so whoever has done it leaves a stamp: an empty file
// whose name joins the inputs' identities to their hash.

#ifndef FASTINDEX_CACHE_CACHEPLACE_H
#define FASTINDEX_CACHE_CACHEPLACE_H

#include "fastindex/cache/FileIdentity.h"
#include "fastindex/support/Memory.h"
#include "fastindex/support/Settings.h"

namespace fastindex {

using Digest = std::array<uint8_t, 16>;

class CachePlace {
public:
  /// How long until save would trust the files' identities, were they taken
  /// again.
  std::chrono::nanoseconds unsettled() const;
  /// The file that was loaded, or else the one that save writes.
  const std::string &path() const { return Path; }

protected:
  /// \p Recipe stands for all else that the content depends on.
  llvm::Error place(const Settings &Chosen, FileIdentity Main,
                    std::string Recipe, llvm::StringRef Extension);
  std::string pathIn(const std::string &Folder) const;
  /// Whether the inputs have that hash. If so, the file in \p Folder is in use.
  bool accept(const std::string &Folder, const Digest &Content);
  /// Fails if \p What, of that size, cannot be saved. Else gives the inputs'
  /// hash.
  llvm::Expected<Digest> beginSave(llvm::StringRef What, uint64_t Size,
                                   bool Shared) const;
  llvm::Error finishSave(llvm::ArrayRef<Bytes> Pieces, const Digest &Content,
                         bool Shared) const;

  std::vector<std::string> Folders;
  Digest Key = {};
  /// Tells apart the files of this kind that one path needs side by side.
  uint64_t Variant = 0;
  /// The main file comes first. One that is missing is empty.
  std::vector<FileIdentity> Inputs;

private:
  std::string fileName(llvm::StringRef Suffix) const;
  std::string stampName(const Digest &Content) const;
  /// \p MaySkip leaves out the huge sections that nothing reads.
  llvm::Expected<Digest> hashInputs(bool MaySkip) const;
  llvm::Expected<Digest> readAndHash(bool MaySkip) const;
  bool inputsHave(const Digest &Content) const;
  void stamp(const Digest &Content, bool Shared) const;

  uint64_t MaxSize = 0;
  std::string Path, Extension;
};

} // namespace fastindex

#endif
