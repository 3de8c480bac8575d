# Each folder of plugin/lldb is a target that sees only its own headers and those of the targets
# that it uses, so an include against the design fails to build.

set(FASTINDEX_VIEWS ${PROJECT_BINARY_DIR}/plugin/lldb/views)

# Makes `folder` of plugin/, and nothing beside it, visible under the include path `view`.
function(fastindex_view view folder)
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${FASTINDEX_VIEWS}/${view}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/plugin/${folder} ${FASTINDEX_VIEWS}/${view}/${folder}
    SYMBOLIC)
endfunction()

foreach(folder support symbols)
  fastindex_view(library ${folder})
endforeach()
# LLDB's headers lie among LLVM's, so they are barred by a header that all of a kind include.
foreach(header lldb-private.h lldb-private-enumerations.h lldb-private-types.h)
  file(CONFIGURE OUTPUT ${FASTINDEX_VIEWS}/no-private/lldb/${header}
    CONTENT "#error only host/access may include a private header of LLDB's\n")
endforeach()
file(CONFIGURE OUTPUT ${FASTINDEX_VIEWS}/no-api/lldb/API/SBDefines.h
  CONTENT "#error this folder reaches LLDB only through contract/\n")

# fastindex_lldb_folder(FOLDER [SB_API] SOURCES file... USES target...)
# Makes fastindex::lldb_NAME, where NAME is the last part of FOLDER.
function(fastindex_lldb_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SB_API" "" "SOURCES;USES")
  cmake_path(GET folder FILENAME name)
  set(target fastindex_lldb_${name})
  list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/plugin/lldb/${folder}/)
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(fastindex::lldb_${name} ALIAS ${target})
  fastindex_options(${target})
  fastindex_precompile(${target} libraries)
  fastindex_view(${name} lldb/${folder})
  set_property(TARGET ${target} PROPERTY INCLUDE_DIRECTORIES ${FASTINDEX_VIEWS}/no-private)
  target_include_directories(${target} PUBLIC ${FASTINDEX_VIEWS}/${name} ${FASTINDEX_VIEWS}/library)
  if(arg_SB_API)
    target_include_directories(${target} SYSTEM PUBLIC ${FASTINDEX_LLDB_INCLUDE_DIR})
  else()
    target_include_directories(${target} PRIVATE ${FASTINDEX_VIEWS}/no-api)
  endif()
  list(TRANSFORM arg_USES PREPEND fastindex::)
  target_link_libraries(${target} PUBLIC ${arg_USES})
endfunction()
