fastindex_unittest(index
  SOURCES IndexBuilderTest.cpp LookupTest.cpp
  LIBRARIES fastindex::index)
