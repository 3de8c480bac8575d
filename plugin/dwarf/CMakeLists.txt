fastindex_library(dwarf
  Abbrev.cpp
  AltLink.cpp
  Aranges.cpp
  Binary.cpp
  DebugData.cpp
  DebugFile.cpp
  DebugLink.cpp
  Form.cpp
  Inflate.cpp
  LineHeader.cpp
  LineTable.cpp
  Locations.cpp
  PackageIndex.cpp
  Ranges.cpp
  Sections.cpp
  SplitFiles.cpp
  UnitReader.cpp
)
target_link_libraries(fastindex_dwarf
  PUBLIC fastindex::support LLVMBinaryFormat LLVMObject
  PRIVATE PkgConfig::FastindexCodecs LibLZMA::LibLZMA)
