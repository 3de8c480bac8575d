fastindex_unittest(dwarf
  SOURCES FormTest.cpp LineFilterTest.cpp LineTableTest.cpp RangesTest.cpp SectionTest.cpp
          SharedDwarfTest.cpp UnitReaderTest.cpp
  LIBRARIES fastindex::dwarf PkgConfig::FastindexCodecs LLVMDebugInfoDWARF)
