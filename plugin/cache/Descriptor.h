#ifndef FASTINDEX_PLUGIN_CACHE_DESCRIPTOR_H
#define FASTINDEX_PLUGIN_CACHE_DESCRIPTOR_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <unistd.h>

namespace fastindex {

/// An open file that no debugged program inherits. Opening never blocks.
class Descriptor {
public:
  explicit Descriptor(int Number) : Number(Number) {}
  Descriptor(const std::string &Path, int Flags, mode_t Mode = 0)
      : Number(::open(Path.c_str(), Flags | O_CLOEXEC | O_NONBLOCK, Mode)) {}
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor() {
    if (Number >= 0)
      ::close(Number);
  }

  explicit operator bool() const { return Number >= 0; }
  int get() const { return Number; }

  /// Fills \p Into, or fails. \p Path is for the message.
  llvm::Error read(const std::string &Path, uint64_t Offset,
                   llvm::MutableArrayRef<char> Into) const;

private:
  int Number;
};

inline llvm::Error pathError(const llvm::Twine &Path, std::error_code Problem) {
  return llvm::createStringError(Problem, Path + ": " + Problem.message());
}

inline llvm::Error errnoError(const llvm::Twine &Path) {
  return pathError(Path, llvm::errnoAsErrorCode());
}

} // namespace fastindex

#endif
