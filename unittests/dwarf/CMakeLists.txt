fastindex_unittest(dwarf
  SOURCES FormTest.cpp SectionTest.cpp UnitReaderTest.cpp
  LIBRARIES fastindex::dwarf PkgConfig::FastindexCodecs)
