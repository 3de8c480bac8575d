fastindex_library(dwarf
  Abbrev.cpp
  AltLink.cpp
  Aranges.cpp
  Binary.cpp
  DebugData.cpp
  DebugLink.cpp
  Form.cpp
  Inflate.cpp
  LineFilter.cpp
  LineHeader.cpp
  LineTable.cpp
  Locations.cpp
  NameCoverage.cpp
  PackageIndex.cpp
  Ranges.cpp
  Roots.cpp
  Sections.cpp
  SplitFiles.cpp
  UnitRanges.cpp
  UnitReader.cpp
  UnitTable.cpp
)
target_link_libraries(fastindex_dwarf
  PUBLIC fastindex::support LLVMBinaryFormat LLVMObject
  PRIVATE PkgConfig::FastindexCodecs LibLZMA::LibLZMA)
