fastindex_unittest(index
  SOURCES IndexBuilderTest.cpp LookupTest.cpp MangledWordsTest.cpp
    RegexGrammarTest.cpp
  LIBRARIES fastindex::index LLVMDemangle)
