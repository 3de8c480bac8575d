# This folder is compiled once for each core; see Edge.h. The other folders see its headers.
fastindex_view(access lldb/host/access)
add_library(fastindex_lldb_access INTERFACE)
add_library(fastindex::lldb_access ALIAS fastindex_lldb_access)
target_include_directories(fastindex_lldb_access INTERFACE ${FASTINDEX_VIEWS}/access)
target_link_libraries(fastindex_lldb_access INTERFACE fastindex::lldb_contract fastindex::lldb_abi)

# Makes the library `target` from the SDK of LLDB `major`.
function(fastindex_access target major sdk)
  set(sources Debugger DeclaredLayout Module ObjectFile Section StandardLibrary ThreadPool
    breakpoint/LineResolver breakpoint/Locations breakpoint/SourceSettings
    debuginfo/AbbrevMap debuginfo/CompileUnit debuginfo/Function debuginfo/FunctionSearch
    debuginfo/Queries debuginfo/StringTypes debuginfo/SymbolFile debuginfo/UnitMap symtab/FrameInfo
    symtab/LookupCommand symtab/MemberCheck symtab/SymbolContextList symtab/Symtab symtab/SymtabDiff)
  list(TRANSFORM sources REPLACE .+ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/\\0.cpp)
  add_library(${target} STATIC ${sources})
  fastindex_options(${target})
  # We fill in objects of LLDB's, and view its vectors as vectors of our own types.
  target_compile_options(${target} PRIVATE
    -fno-access-control -fno-strict-aliasing -Wno-invalid-offsetof)
  set_property(TARGET ${target} PROPERTY INCLUDE_DIRECTORIES "")
  target_include_directories(${target} SYSTEM PRIVATE
    ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shims-${major} ${sdk})
  target_compile_definitions(${target} PRIVATE FASTINDEX_LLDB=${major})
  target_link_libraries(${target} PRIVATE fastindex::lldb_access)
  # The SDK's headers take most of the time. One core keeps its files apart, for editing and lint.
  if(target STREQUAL fastindex_access_22)
    fastindex_precompile(${target} sdk
      <lldb/Core/Module.h> <lldb/Symbol/CompileUnit.h> <lldb/Symbol/SymbolFile.h>)
  else()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# The same for an LLDB that is built with libc++. Inline functions of LLVM's and ours then exist in
# two forms under one name, so the objects are joined with libc++ into one that shows only the edge.
function(fastindex_access_for_libcxx target major sdk)
  set(open ${target}_open)
  fastindex_access(${open} ${major} ${sdk})
  target_compile_options(${open} PRIVATE -stdlib=libc++)
  set(sealed ${CMAKE_CURRENT_BINARY_DIR}/${target}.o)
  add_custom_command(OUTPUT ${sealed} DEPENDS ${open} VERBATIM
    COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -Wl,--force-group-allocation,--unique
            -Wl,--whole-archive $<TARGET_FILE:${open}> -Wl,--no-whole-archive ${FASTINDEX_LIBCXX}
            -o ${sealed}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=_ZN9fastindex6plugin6access* ${sealed})
  add_library(${target} STATIC ${sealed})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
