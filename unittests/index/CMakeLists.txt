fastindex_unittest(index
  SOURCES IndexBuilderTest.cpp LateTextTest.cpp LimitsTest.cpp LookupTest.cpp MangledWordsTest.cpp
    NameOutlineTest.cpp RegexGrammarTest.cpp RustPathTest.cpp RustSearchTest.cpp
  LIBRARIES fastindex::index fastindex::symbols LLVMDemangle)
