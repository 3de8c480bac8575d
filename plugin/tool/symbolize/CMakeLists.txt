target_sources(fastindex PRIVATE
  Command.cpp
  Flags.cpp
  JsonStyle.cpp
  ModuleSet.cpp
  PlainStyle.cpp
  Request.cpp
  RequestReader.cpp
  Session.cpp
  SourceContext.cpp
)
target_link_libraries(fastindex PRIVATE fastindex::symbolize)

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
