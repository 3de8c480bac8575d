fastindex_unittest(index
  SOURCES IndexBuilderTest.cpp LimitsTest.cpp LookupTest.cpp MangledWordsTest.cpp
    RegexGrammarTest.cpp
  LIBRARIES fastindex::index LLVMDemangle)
