set(FASTINDEX_LLDB_SDKS "" CACHE STRING
  "More LLDB versions to build a core for, as a list of N=INCLUDE_DIR")
find_path(FASTINDEX_LLDB_INCLUDE_DIR lldb/Symbol/SymbolFile.h
  HINTS ${LLVM_INSTALL_PREFIX}/include NO_DEFAULT_PATH REQUIRED)

add_library(fastindex_loader MODULE Loader.cpp)
fastindex_options(fastindex_loader)
target_link_libraries(fastindex_loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fastindex_loader PROPERTIES OUTPUT_NAME fastindex)

foreach(probe plain names)
  add_custom_command(OUTPUT ${probe}-probe.o DEPENDS Probe.S
    COMMAND ${CMAKE_C_COMPILER} -c ${CMAKE_CURRENT_SOURCE_DIR}/Probe.S -o ${probe}-probe.o
            $<$<STREQUAL:${probe},names>:-DWITH_NAMES>
    COMMAND_EXPAND_LISTS)
endforeach()
set_source_files_properties(ProbeImages.S PROPERTIES
  COMPILE_OPTIONS -Wa,-I${CMAKE_CURRENT_BINARY_DIR}
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/plain-probe.o;${CMAKE_CURRENT_BINARY_DIR}/names-probe.o")

# These use only the SB API, whose ABI is stable, so all cores share them.
add_library(fastindex_lldb OBJECT
  BreakpointHooks.cpp
  BuildJob.cpp
  Commands.cpp
  Core.cpp
  FileHooks.cpp
  HeldFile.cpp
  IndexHooks.cpp
  Layout.cpp
  LineSearch.cpp
  ModuleIndex.cpp
  PrivateMutex.cpp
  ProbeImages.S
  ProbeModule.cpp
  RowDiff.cpp
  Seam.cpp
  SelfCheck.cpp
  Session.cpp
  SplitFinder.cpp
  StagedRows.cpp
  StatusCommand.cpp
  StockIndex.cpp
  UnitWarmer.cpp
  VerifyCommand.cpp
  VTable.cpp
)
fastindex_options(fastindex_lldb)
target_include_directories(fastindex_lldb SYSTEM PRIVATE ${FASTINDEX_LLDB_INCLUDE_DIR})
target_link_libraries(fastindex_lldb PUBLIC fastindex::cache)

# A core for LLDB `major` with the entry point in `entry`. It does not link
# liblldb: in another version that would load a second copy.
function(fastindex_core target major entry folder)
  add_library(${target} MODULE ${entry})
  fastindex_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${FASTINDEX_LLDB_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE fastindex_lldb fastindex_sdk_${major})
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Core.exports)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME core-${major} LIBRARY_OUTPUT_DIRECTORY ${folder}/fastindex)
endfunction()

foreach(sdk 22=${FASTINDEX_LLDB_INCLUDE_DIR} ${FASTINDEX_LLDB_SDKS})
  if(NOT sdk MATCHES "^([0-9]+)=(.+)$")
    message(FATAL_ERROR "bad entry '${sdk}' in FASTINDEX_LLDB_SDKS: expected N=INCLUDE_DIR")
  endif()
  set(major ${CMAKE_MATCH_1})
  add_library(fastindex_sdk_${major} OBJECT Sdk.cpp SdkBreakpoints.cpp WaitDisplay.cpp)
  fastindex_options(fastindex_sdk_${major})
  target_include_directories(fastindex_sdk_${major} SYSTEM BEFORE PRIVATE ${CMAKE_MATCH_2})
  target_compile_definitions(fastindex_sdk_${major} PRIVATE FASTINDEX_LLDB=${major})
  target_link_libraries(fastindex_sdk_${major} PRIVATE fastindex::cache)
  fastindex_core(fastindex_core_${major} ${major} Entry.cpp ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  set_property(GLOBAL APPEND PROPERTY FASTINDEX_CORES fastindex_core_${major})
endforeach()

if(FASTINDEX_BUILD_TESTS)
  # A second plugin, whose cores spoil their layout on request.
  set(faulty ${PROJECT_BINARY_DIR}/faulty-plugin)
  add_custom_command(TARGET fastindex_loader POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:fastindex_loader> ${faulty}/libfastindex.so)
  get_property(cores GLOBAL PROPERTY FASTINDEX_CORES)
  foreach(core ${cores})
    string(REGEX MATCH "[0-9]+$" major ${core})
    fastindex_core(faulty_core_${major} ${major}
      ${PROJECT_SOURCE_DIR}/shell-tests/plugin/Inputs/FaultyEntry.cpp ${faulty})
  endforeach()
endif()
