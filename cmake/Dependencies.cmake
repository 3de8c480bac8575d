find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
find_package(Threads REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FastindexCodecs REQUIRED IMPORTED_TARGET libzstd)
# The one library that a bare system lacks goes into the binaries, where it can.
find_library(FASTINDEX_DEFLATE NAMES libdeflate.a deflate REQUIRED)
