# A test makes the inputs, so that a build needs none of these tools.
set(inputs ${PROJECT_SOURCE_DIR}/shell-tests/symbolize/Inputs)
add_test(NAME symbolize-inputs COMMAND sh -c
  [[as "$0" -o imports.o && g++ -g -O2 "$@" -o dwz && cp dwz twin && dwz -m shared dwz twin]]
  ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/imports.s ${inputs}/program.cpp ${inputs}/other.cpp)
set_tests_properties(symbolize-inputs PROPERTIES LABELS unit FIXTURES_SETUP symbolize)

fastindex_unittest(symbolize
  SOURCES AddressMapTest.cpp ModuleTest.cpp ScopeTreeTest.cpp
  LIBRARIES fastindex::symbolize)
set_tests_properties(unit-symbolize PROPERTIES FIXTURES_REQUIRED symbolize)
target_compile_definitions(symbolize-tests PRIVATE INPUTS="${CMAKE_CURRENT_BINARY_DIR}")
