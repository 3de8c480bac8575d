fastindex_library(index
  DieNames.cpp
  DieWalk.cpp
  FileIndex.cpp
  Index.cpp
  IndexBuilder.cpp
  NameTable.cpp
  ObjCName.cpp
  OriginChain.cpp
  RegexSearch.cpp
  Row.cpp
  RowFilter.cpp
  ScanPlan.cpp
  ScannedFile.cpp
  ShardWriter.cpp
  UnitScanner.cpp
)
target_link_libraries(fastindex_index PUBLIC fastindex::dwarf)
