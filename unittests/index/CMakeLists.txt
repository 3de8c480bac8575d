fastindex_unittest(index
  SOURCES IndexBuilderTest.cpp LookupTest.cpp RegexGrammarTest.cpp
  LIBRARIES fastindex::index)
