add_library(fuzz-harness OBJECT Harness.cpp)
fastindex_options(fuzz-harness)
target_include_directories(fuzz-harness PRIVATE ${PROJECT_SOURCE_DIR}/unittests)
target_link_libraries(fuzz-harness PUBLIC fastindex::index)

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_test(NAME fuzz-seeds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-seeds ${seeds})
set_tests_properties(fuzz-seeds PROPERTIES
  LABELS fuzz
  FIXTURES_SETUP seeds
  ENVIRONMENT PATH=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}:${LLVM_TOOLS_BINARY_DIR}:/usr/bin:/bin)
# It writes the cache fuzzer's seeds.
add_dependencies(unittests fastindex)

# Makes the executable NAME-fuzzer, and a short run from the seeds as a test.
function(fastindex_fuzzer name source)
  fastindex_test_executable(${name}-fuzzer ${source})
  target_link_libraries(${name}-fuzzer PRIVATE fuzz-harness ${ARGN})
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
  # libFuzzer adds to a folder that it is given, so each run gets a fresh copy.
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}-replay)
  add_test(NAME fuzz-${name} COMMAND sh -c
    [[rm -rf "$1" && cp -r "$2" "$1" && exec "$0" -seed=1 -runs=10000 -timeout=30 "$1"]]
    $<TARGET_FILE:${name}-fuzzer> ${corpus} ${seeds}/${name})
  set_tests_properties(fuzz-${name} PROPERTIES LABELS fuzz FIXTURES_REQUIRED seeds
    ENVIRONMENT FUZZED_PROGRAM=${seeds}/symbolize/seed-0)
endfunction()

fastindex_fuzzer(dwarf DwarfFuzzer.cpp fastindex::lines)
fastindex_fuzzer(package PackageFuzzer.cpp)
fastindex_fuzzer(cache CacheFuzzer.cpp fastindex::cache)
fastindex_fuzzer(join JoinFuzzer.cpp)
fastindex_fuzzer(symbolize SymbolizeFuzzer.cpp fastindex::symbolize)
fastindex_fuzzer(text TextFuzzer.cpp fastindex_filter)
