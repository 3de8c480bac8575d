fastindex_library(dwarf
  Abbrev.cpp
  Binary.cpp
  DebugFile.cpp
  DebugLink.cpp
  Form.cpp
  Inflate.cpp
  PackageIndex.cpp
  Sections.cpp
  SplitFiles.cpp
  UnitReader.cpp
)
target_link_libraries(fastindex_dwarf 
  PUBLIC fastindex::support LLVMBinaryFormat LLVMObject
  PRIVATE PkgConfig::FastindexCodecs)
