find_package(GTest REQUIRED)

function(fastindex_test_executable name)
  add_executable(${name} ${ARGN})
  fastindex_options(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/unittests)
  add_dependencies(unittests ${name})
endfunction()

# fastindex_unittest(FOLDER SOURCES file... LIBRARIES target...)
# Makes the executable FOLDER-tests, and the ctest test unit-FOLDER.
function(fastindex_unittest folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  fastindex_test_executable(${folder}-tests ${arg_SOURCES})
  # Optimising GoogleTest's macros would take longer than running them.
  target_compile_options(${folder}-tests PRIVATE -O0)
  # With libc++abi installed, LLVM's include folder has a <cxxabi.h> that does not fit libstdc++.
  target_compile_definitions(${folder}-tests PRIVATE GTEST_HAS_CXXABI_H_=0)
  fastindex_precompile(${folder}-tests tests <gmock/gmock.h>)
  target_link_libraries(${folder}-tests PRIVATE
    ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  add_test(NAME unit-${folder} COMMAND ${folder}-tests)
  set_tests_properties(unit-${folder} PROPERTIES LABELS unit TIMEOUT 600)
  if(CMAKE_CROSSCOMPILING_EMULATOR) # The largest pages that arm64 machines have.
    set_tests_properties(unit-${folder} PROPERTIES ENVIRONMENT QEMU_PAGESIZE=65536)
  endif()
endfunction()

add_custom_target(unittests)

add_subdirectory(support)
add_subdirectory(symbolize)
add_subdirectory(dwarf)
add_subdirectory(index)
add_subdirectory(cache)
add_subdirectory(lldb)

option(FASTINDEX_BUILD_FUZZERS "Build the fuzzers; see the preset asan" OFF)
if(FASTINDEX_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
