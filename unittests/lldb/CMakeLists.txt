fastindex_unittest(lldb SOURCES AbbrevSetsTest.cpp ModuleTest.cpp SearchTest.cpp SymbolsTest.cpp
  SymbolSearchTest.cpp TablesTest.cpp TemplateRepairTest.cpp LIBRARIES fastindex::lldb_module)
