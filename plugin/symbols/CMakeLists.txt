fastindex_library(symbols
  AddressOrder.cpp
  Demangler.cpp
  ElfSymbols.cpp
  FileSymbols.cpp
  FrameIndex.cpp
  NameOutline.cpp
  NameParts.cpp
  NameSplitter.cpp
  Symbol.cpp
)
target_link_libraries(fastindex_symbols PUBLIC fastindex::dwarf LLVMDemangle ${CMAKE_DL_LIBS})
