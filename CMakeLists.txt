cmake_minimum_required(VERSION 3.25)
project(fastindex VERSION 0.2.0 LANGUAGES C CXX ASM
  DESCRIPTION "A fast DWARF index for LLDB, and a symbolizer")

option(FASTINDEX_BUILD_PLUGIN "Build the LLDB plugin" ${PROJECT_IS_TOP_LEVEL})
option(FASTINDEX_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

foreach(folder support dwarf index lines symbols cache symbolize tool lldb)
  add_subdirectory(plugin/${folder})
endforeach()

if(FASTINDEX_BUILD_TESTS)
  set(FASTINDEX_TEST_TOOLS ${LLVM_TOOLS_BINARY_DIR} CACHE PATH "LLVM's tools, for this machine")
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(shell-tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
