fastindex_library(symbolize
  AddressMap.cpp
  DebugInfo.cpp
  Demangle.cpp
  Die.cpp
  SymbolizedFile.cpp
  DwarfUnit.cpp
  Module.cpp
  Outline.cpp
  ScopeTree.cpp
  SymbolTable.cpp
  Variables.cpp
  XRayMap.cpp
)
target_link_libraries(fastindex_symbolize
  PUBLIC fastindex::dwarf
  PRIVATE LLVMDemangle)
