add_executable(fastindex
  Doctor.cpp
  CacheCommands.cpp
  IndexCommands.cpp
  Main.cpp
  Preparer.cpp
  Tool.cpp
)
fastindex_options(fastindex)
target_link_libraries(fastindex PRIVATE fastindex::cache)
add_subdirectory(symbolize)
