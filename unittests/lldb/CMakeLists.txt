fastindex_unittest(lldb SOURCES ModuleTest.cpp SearchTest.cpp SymbolsTest.cpp TablesTest.cpp
  LIBRARIES fastindex::lldb_module)
