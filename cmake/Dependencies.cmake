find_package(ZLIB REQUIRED) # LLVM links it, but does not insist on it.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/llvm)
if(CMAKE_CROSSCOMPILING) # Debian names this unused library by a path outside the sysroot.
  get_target_property(libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX libz3)
  set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
endif()
find_package(Threads REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(FastindexCodecs REQUIRED IMPORTED_TARGET libzstd)
# The one library that a bare system lacks goes into the binaries, where it can.
find_library(FASTINDEX_DEFLATE NAMES libdeflate.a deflate REQUIRED)
