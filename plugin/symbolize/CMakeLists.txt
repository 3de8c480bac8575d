fastindex_library(symbolize
  AddressMap.cpp
  CallChain.cpp
  CodeMap.cpp
  CodeMapWriter.cpp
  DebugInfo.cpp
  Demangle.cpp
  Die.cpp
  SymbolizedFile.cpp
  DwarfUnit.cpp
  InputFiles.cpp
  Module.cpp
  Outline.cpp
  ScopeTree.cpp
  SymbolTable.cpp
  TypeSize.cpp
  UnitRecords.cpp
  Variables.cpp
  XRayMap.cpp
)
target_link_libraries(fastindex_symbolize
  PUBLIC fastindex::dwarf
  PRIVATE LLVMDemangle)
