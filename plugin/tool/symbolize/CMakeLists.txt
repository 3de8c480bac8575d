find_library(FASTINDEX_LIBIBERTY iberty REQUIRED)

# All but the command itself, so that the fuzzers can have it.
add_library(fastindex_symbolizer STATIC
  Answer.cpp
  CodeMapCache.cpp
  Debuginfod.cpp
  Flags.cpp
  GnuDemangler.cpp
  GnuLookup.cpp
  Heap.cpp
  JsonStyle.cpp
  ModuleSet.cpp
  PlainStyle.cpp
  Request.cpp
  RequestReader.cpp
  Session.cpp
  SourceContext.cpp
)
fastindex_options(fastindex_symbolizer)
fastindex_precompile(fastindex_symbolizer libraries)
target_link_libraries(fastindex_symbolizer
  PUBLIC fastindex::symbolize fastindex::cache
  PRIVATE ${FASTINDEX_LIBIBERTY} ${CMAKE_DL_LIBS})
target_sources(fastindex PRIVATE Command.cpp)
target_link_libraries(fastindex PRIVATE fastindex_symbolizer fastindex_filter)

# The links have a folder of their own: on the PATH they would hide the real tools.
include(GNUInstallDirs)
set(installed_links ${CMAKE_INSTALL_LIBEXECDIR}/fastindex)
file(RELATIVE_PATH installed_tool
  ${CMAKE_INSTALL_FULL_LIBEXECDIR}/fastindex ${CMAKE_INSTALL_FULL_BINDIR}/fastindex)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/fastindex)
foreach(name llvm-symbolizer llvm-addr2line addr2line)
  file(CREATE_LINK ../../bin/fastindex ${PROJECT_BINARY_DIR}/libexec/fastindex/${name} SYMBOLIC)
  file(CREATE_LINK ${installed_tool} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${installed_links})
endforeach()
