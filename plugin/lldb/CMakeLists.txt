include(${PROJECT_SOURCE_DIR}/cmake/LldbFolders.cmake)

# These reach LLDB only through contract/, and so are tested without it.
fastindex_lldb_folder(contract USES cache SOURCES Features.cpp)
fastindex_lldb_folder(object USES lldb_contract SOURCES BorrowedObject.cpp Context.cpp WorkClock.cpp)
fastindex_lldb_folder(symbols USES lldb_contract
  SOURCES NameMaps.cpp SymbolLoader.cpp SymbolSearch.cpp)
fastindex_lldb_folder(units USES lldb_object
  SOURCES AbbrevSets.cpp AddressMap.cpp DieFlattener.cpp DieTables.cpp LineTables.cpp)
fastindex_lldb_folder(names USES lldb_units
  SOURCES ImportedGlobals.cpp NameSearch.cpp StagedRows.cpp UnitWarmer.cpp)
fastindex_lldb_folder(lines USES lldb_units
  SOURCES LineBreakpoints.cpp LineSearch.cpp ListingWatch.cpp NearestLine.cpp SplitDwarf.cpp)
fastindex_lldb_folder(types USES lldb_contract SOURCES TemplateRepair.cpp)
fastindex_lldb_folder(module USES lldb_lines lldb_names lldb_symbols lldb_types
  SOURCES IndexJob.cpp ModuleState.cpp Plugin.cpp SplitFinder.cpp WaitDisplay.cpp)
if(NOT FASTINDEX_BUILD_PLUGIN)
  return()
endif()

set(FASTINDEX_LLDB_SDKS "" CACHE STRING
  "More LLDB versions to build a core for, as a list of N=INCLUDE_DIR")
set(FASTINDEX_LIBCXX_CORES "" CACHE STRING
  "Those of the LLDB versions that also get a core for libc++, which needs clang")
find_path(FASTINDEX_LLDB_INCLUDE_DIR lldb/Symbol/SymbolFile.h
  HINTS ${LLVM_INSTALL_PREFIX}/include NO_DEFAULT_PATH REQUIRED)

# Of LLDB's headers these use only the SB API's, whose ABI is stable, so all cores share them.
fastindex_lldb_folder(host/abi SB_API USES support
  SOURCES LiveObjects.cpp LoadedImage.cpp Memory.cpp VTable.cpp)
fastindex_lldb_folder(host/seam SB_API USES lldb_abi lldb_contract SOURCES Seam.cpp)
add_subdirectory(host/access)
fastindex_lldb_folder(host/undeclared SB_API USES lldb_access lldb_seam
  SOURCES ConstStringPool.cpp DebugInfo.cpp DwarfIndex.cpp DwarfParser.cpp KnownLayouts.cpp
  RegularExpression.cpp StringMap.cpp)
fastindex_lldb_folder(host/bridge SB_API USES lldb_undeclared
  SOURCES HostDemangler.cpp Keeping.cpp LldbDebuggers.cpp LldbIndexes.cpp LldbLineBreakpoint.cpp
  LldbObjectFiles.cpp LldbPool.cpp LldbSplitUnits.cpp LldbStockOracle.cpp LldbUnitTables.cpp
  LldbWorkerGate.cpp PrivateMutex.cpp SymbolLocator.cpp)
fastindex_lldb_folder(host/hooks SB_API USES lldb_bridge
  SOURCES BreakpointHooks.cpp FileHooks.cpp HookTable.cpp IndexHooks.cpp LentAbbrevs.cpp
  MovedDwarfHooks.cpp RustHooks.cpp SectionNumbers.cpp StringHooks.cpp SymbolSearchHooks.cpp
  SymtabCacheFlags.cpp SymtabFiller.cpp TypeHooks.cpp)
fastindex_lldb_folder(check SB_API USES lldb_hooks lldb_module
  SOURCES BreakpointProbes.cpp FileProbes.cpp IndexProbes.cpp InlinePool.cpp LookupProbes.cpp
  ProbeModule.cpp ProbeTarget.cpp RowDiff.cpp SelfCheck.cpp SummaryProbe.cpp SymbolProbes.cpp
  TypeProbes.cpp UnitProbes.cpp)
add_subdirectory(check/modules)
fastindex_lldb_folder(commands SB_API USES lldb_check
  SOURCES Commands.cpp Report.cpp StatusCommand.cpp StatusJson.cpp StatusText.cpp VerifyCommand.cpp)

add_library(fastindex_loader MODULE Loader.cpp)
fastindex_options(fastindex_loader)
target_link_libraries(fastindex_loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fastindex_loader PROPERTIES OUTPUT_NAME fastindex)

# Makes the objects `target` from an entry point.
function(fastindex_entry target)
  add_library(${target} OBJECT ${ARGN})
  fastindex_options(${target})
  fastindex_precompile(${target} libraries)
  target_link_libraries(${target} PUBLIC fastindex::lldb_commands)
endfunction()
fastindex_entry(fastindex_start Core.cpp)
fastindex_entry(fastindex_entry Entry.cpp)

# Links core-${core}.so. It does not link liblldb: in another version that would load a second copy.
function(fastindex_core target core entry folder)
  add_library(${target} MODULE)
  fastindex_options(${target})
  target_link_libraries(${target} PRIVATE ${entry} fastindex_start
    $<LINK_LIBRARY:WHOLE_ARCHIVE,fastindex_access_${core}>)
  add_dependencies(${target} fastindex_probes)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Core.exports)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME core-${core} LIBRARY_OUTPUT_DIRECTORY ${folder}/fastindex)
endfunction()

foreach(sdk 22=${FASTINDEX_LLDB_INCLUDE_DIR} ${FASTINDEX_LLDB_SDKS})
  if(NOT sdk MATCHES "^([0-9]+)=(.+)$")
    message(FATAL_ERROR "bad entry '${sdk}' in FASTINDEX_LLDB_SDKS: expected N=INCLUDE_DIR")
  endif()
  set(major ${CMAKE_MATCH_1})
  set(headers ${CMAKE_MATCH_2})
  fastindex_access(fastindex_access_${major} ${major} ${headers})
  list(APPEND cores ${major})
  if(major IN_LIST FASTINDEX_LIBCXX_CORES)
    find_library(FASTINDEX_LIBCXX libc++.a HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
    fastindex_access_for_libcxx(fastindex_access_${major}-libcxx ${major} ${headers})
    list(APPEND cores ${major}-libcxx)
  endif()
endforeach()
foreach(core ${cores})
  fastindex_core(fastindex_core_${core} ${core} fastindex_entry ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  set_property(GLOBAL APPEND PROPERTY FASTINDEX_CORES fastindex_core_${core})
endforeach()

if(FASTINDEX_BUILD_TESTS)
  # A second plugin, whose cores spoil their layout on request.
  set(faulty ${PROJECT_BINARY_DIR}/faulty-plugin)
  get_property(probes GLOBAL PROPERTY FASTINDEX_PROBES)
  add_custom_target(faulty_plugin ALL
    COMMAND ${CMAKE_COMMAND} -E make_directory ${faulty}/fastindex
    COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:fastindex_loader> ${faulty}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${probes} ${faulty}/fastindex)
  add_dependencies(faulty_plugin fastindex_probes)
  set(inputs ${PROJECT_SOURCE_DIR}/shell-tests/plugin/Inputs)
  fastindex_entry(faulty_entry ${inputs}/FaultyEntry.cpp)
  file(STRINGS ${inputs}/faulty-wraps.txt wraps)
  list(TRANSFORM wraps PREPEND LINKER:)
  target_link_options(faulty_entry INTERFACE ${wraps})
  foreach(core ${cores})
    fastindex_core(faulty_core_${core} ${core} faulty_entry ${faulty})
  endforeach()
endif()
