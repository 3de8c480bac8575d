#ifndef FASTINDEX_UNITTESTS_COMMON_SCRATCH_H
#define FASTINDEX_UNITTESTS_COMMON_SCRATCH_H

#include "llvm/Support/FileSystem.h"
#include <fstream>
#include <gtest/gtest.h>

namespace fastindex::test {

/// A folder that is deleted with all that it holds.
class Scratch {
public:
  Scratch() {
    EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("fastindex", Root));
  }
  ~Scratch() { EXPECT_FALSE(llvm::sys::fs::remove_directories(Root)); }

  std::string path(const llvm::Twine &Name) const {
    return (Root + "/" + Name).str();
  }
  std::string write(const llvm::Twine &Name, llvm::StringRef Content) const {
    std::ofstream(path(Name)) << std::string_view(Content);
    return path(Name);
  }

private:
  llvm::SmallString<64> Root;
};

} // namespace fastindex::test

#endif
