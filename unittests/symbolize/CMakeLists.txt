set(inputs ${PROJECT_SOURCE_DIR}/shell-tests/symbolize/Inputs)
set(sources ${inputs}/program.cpp ${inputs}/other.cpp)
add_custom_command(OUTPUT imports.o dwz
  COMMAND as ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/imports.s -o imports.o
  COMMAND g++ -g -O2 ${sources} -o dwz
  COMMAND cp dwz twin
  COMMAND dwz -m shared dwz twin
  DEPENDS Inputs/imports.s ${sources} ${inputs}/shapes.h)
add_custom_target(symbolize-inputs DEPENDS imports.o dwz)

fastindex_unittest(symbolize
  SOURCES AddressMapTest.cpp ModuleTest.cpp ScopeTreeTest.cpp
  LIBRARIES fastindex::symbolize)
add_dependencies(symbolize-tests symbolize-inputs)
target_compile_definitions(symbolize-tests PRIVATE INPUTS="${CMAKE_CURRENT_BINARY_DIR}")
