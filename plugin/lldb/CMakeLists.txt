# What reaches LLDB only through host/Host.h, and so is tested without it.
add_library(fastindex_plugin STATIC
  check/RowDiff.cpp
  host/Features.cpp
  lines/AddressSearch.cpp
  lines/LineSearch.cpp
  lines/LineTables.cpp
  lines/NearestLine.cpp
  module/BorrowedObject.cpp
  module/IndexJob.cpp
  module/ModuleState.cpp
  module/Plugin.cpp
  module/SplitFinder.cpp
  module/WaitDisplay.cpp
  names/DieFlattener.cpp
  names/DieTables.cpp
  names/NameSearch.cpp
  names/StagedRows.cpp
  names/UnitWarmer.cpp
  symbols/NameMaps.cpp
  symbols/SymbolLoader.cpp
  symbols/SymbolSearch.cpp
)
add_library(fastindex::plugin ALIAS fastindex_plugin)
fastindex_options(fastindex_plugin)
fastindex_precompile(fastindex_plugin libraries)
target_link_libraries(fastindex_plugin PUBLIC fastindex::cache)
if(NOT FASTINDEX_BUILD_PLUGIN)
  return()
endif()

set(FASTINDEX_LLDB_SDKS "" CACHE STRING
  "More LLDB versions to build a core for, as a list of N=INCLUDE_DIR")
find_path(FASTINDEX_LLDB_INCLUDE_DIR lldb/Symbol/SymbolFile.h
  HINTS ${LLVM_INSTALL_PREFIX}/include NO_DEFAULT_PATH REQUIRED)

add_library(fastindex_loader MODULE Loader.cpp)
fastindex_options(fastindex_loader)
target_link_libraries(fastindex_loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fastindex_loader PROPERTIES OUTPUT_NAME fastindex)

# The modules that the self-check opens. They lie beside the cores.
set(assembler ${CMAKE_C_COMPILER})
if(CMAKE_C_COMPILER_TARGET)
  list(APPEND assembler --target=${CMAKE_C_COMPILER_TARGET})
endif()
separate_arguments(linker_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
set(probe_forms plain names split dwo)
set(probe_sources Probe.S Probe.S ProbeSplit.S ProbeSplit.S)
foreach(form source IN ZIP_LISTS probe_forms probe_sources)
  set(probe ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fastindex/probe-${form}.elf)
  add_custom_command(OUTPUT ${probe} DEPENDS host/${source}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fastindex
    COMMAND ${assembler} -DFORM_${form} -c ${CMAKE_CURRENT_SOURCE_DIR}/host/${source}
            -o ${probe})
  list(APPEND probes ${probe})
endforeach()
set(probe ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/fastindex/probe-symbols.elf)
add_custom_command(OUTPUT ${probe} DEPENDS host/ProbeSymbols.S ${probes}
  COMMAND ${assembler} -nostdlib -static -Wa,-L ${linker_flags}
          -Wl,--discard-none,--build-id=none,-Ttext=0x1000000,-e,0x1000051
          ${CMAKE_CURRENT_SOURCE_DIR}/host/ProbeSymbols.S -o ${probe})
list(APPEND probes ${probe})
add_custom_target(fastindex_probes DEPENDS ${probes})
set_property(GLOBAL PROPERTY FASTINDEX_PROBES ${probes})

# These use only the SB API, whose ABI is stable, so all cores share them.
add_library(fastindex_lldb OBJECT
  Core.cpp
  check/SelfCheck.cpp
  check/VerifyCommand.cpp
  commands/Commands.cpp
  commands/StatusCommand.cpp
  host/BreakpointHooks.cpp
  host/FeatureProbes.cpp
  host/FileHooks.cpp
  host/IndexHooks.cpp
  host/IndexProbes.cpp
  host/InlinePool.cpp
  host/Layout.cpp
  host/LldbHost.cpp
  host/PrivateMutex.cpp
  host/ProbeModule.cpp
  host/Seam.cpp
  host/StockIndex.cpp
  host/StockUnits.cpp
  host/StringPool.cpp
  host/SymbolProbe.cpp
  host/SymbolSearchHooks.cpp
  host/VTable.cpp
)
fastindex_options(fastindex_lldb)
fastindex_precompile(fastindex_lldb libraries)
target_include_directories(fastindex_lldb SYSTEM PRIVATE ${FASTINDEX_LLDB_INCLUDE_DIR})
target_link_libraries(fastindex_lldb PUBLIC fastindex::plugin)

# A core for LLDB `major` with the entry point in `entry`. It does not link
# liblldb: in another version that would load a second copy.
function(fastindex_core target major entry folder)
  add_library(${target} MODULE ${entry})
  fastindex_options(${target})
  target_include_directories(${target} SYSTEM PRIVATE ${FASTINDEX_LLDB_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE fastindex_lldb fastindex_sdk_${major})
  add_dependencies(${target} fastindex_probes)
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
  add_library(fastindex_sdk_${major} OBJECT
    host/Sdk.cpp host/SdkAddresses.cpp host/SdkBreakpoints.cpp host/SdkDebugger.cpp
    host/SdkLines.cpp host/SdkSections.cpp host/SdkSymbolDiff.cpp host/SdkSymbolSearch.cpp host/SdkSymbols.cpp)
  # We fill in objects of LLDB's, and view its vectors as vectors of our own types.
  target_compile_options(fastindex_sdk_${major} PRIVATE -fno-access-control -fno-strict-aliasing)
  fastindex_options(fastindex_sdk_${major})
  fastindex_precompile(fastindex_sdk_${major} sdk_${major}
    <lldb/Core/Module.h> <lldb/Symbol/CompileUnit.h> <lldb/Symbol/SymbolFile.h>)
  target_include_directories(fastindex_sdk_${major} SYSTEM BEFORE PRIVATE
    host/shims-${major} ${CMAKE_MATCH_2})
  target_compile_definitions(fastindex_sdk_${major} PRIVATE FASTINDEX_LLDB=${major})
  target_link_libraries(fastindex_sdk_${major} PRIVATE fastindex::cache)
  fastindex_core(fastindex_core_${major} ${major} Entry.cpp ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  set_property(GLOBAL APPEND PROPERTY FASTINDEX_CORES fastindex_core_${major})
endforeach()

if(FASTINDEX_BUILD_TESTS)
  # A second plugin, whose cores spoil their layout on request.
  set(faulty ${PROJECT_BINARY_DIR}/faulty-plugin)
  add_custom_target(faulty_plugin ALL
    COMMAND ${CMAKE_COMMAND} -E make_directory ${faulty}/fastindex
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:fastindex_loader> ${faulty}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${probes} ${faulty}/fastindex)
  add_dependencies(faulty_plugin fastindex_probes)
  get_property(cores GLOBAL PROPERTY FASTINDEX_CORES)
  foreach(core ${cores})
    string(REGEX MATCH "[0-9]+$" major ${core})
    fastindex_core(faulty_core_${major} ${major}
      ${PROJECT_SOURCE_DIR}/shell-tests/plugin/Inputs/FaultyEntry.cpp ${faulty})
  endforeach()
endif()
