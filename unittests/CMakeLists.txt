find_package(GTest REQUIRED)

# fastindex_unittest(FOLDER SOURCES file... LIBRARIES target...)
# Makes the executable FOLDER-tests, and the ctest test unit-FOLDER.
function(fastindex_unittest folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${folder}-tests ${arg_SOURCES})
  fastindex_options(${folder}-tests)
  target_include_directories(${folder}-tests PRIVATE ${PROJECT_SOURCE_DIR}/unittests)
  # Optimising GoogleTest's macros would take longer than running them.
  target_compile_options(${folder}-tests PRIVATE -O0)
  target_link_libraries(${folder}-tests PRIVATE
    ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  add_dependencies(unittests ${folder}-tests)
  add_test(NAME unit-${folder} COMMAND ${folder}-tests)
  set_tests_properties(unit-${folder} PROPERTIES LABELS unit TIMEOUT 600)
endfunction()

add_custom_target(unittests)

add_subdirectory(support)

option(FASTINDEX_BUILD_FUZZERS "Build the fuzzers; see the preset asan" OFF)
if(FASTINDEX_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
