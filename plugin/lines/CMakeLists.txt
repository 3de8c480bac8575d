fastindex_library(lines
  FunctionBlocks.cpp
  Hit.cpp
  HostRows.cpp
  LineIndex.cpp
  LinesPiece.cpp
  Origins.cpp
  Pieces.cpp
  Search.cpp
  SourcePath.cpp
  UnitDies.cpp
  UnitRows.cpp
  UnitScopes.cpp
)
target_link_libraries(fastindex_lines PUBLIC fastindex::dwarf)
