add_executable(fastindex
  BenchCommand.cpp
  CacheCommands.cpp
  Doctor.cpp
  IndexCommands.cpp
  LldbFinder.cpp
  LldbTrial.cpp
  Main.cpp
  Preparer.cpp
  Tool.cpp
)
fastindex_options(fastindex)
fastindex_precompile(fastindex command)
target_link_libraries(fastindex PRIVATE fastindex::cache)
add_subdirectory(filter)
add_subdirectory(symbolize)

# `fastindex bench` runs these.
foreach(name baseline command compare debugger findings inventory regression_run report session
    text)
  set(script ${PROJECT_SOURCE_DIR}/perf/${name}.py)
  configure_file(${script} ${PROJECT_BINARY_DIR}/share/fastindex/${name}.py COPYONLY)
  install(FILES ${script} DESTINATION share/fastindex)
endforeach()
