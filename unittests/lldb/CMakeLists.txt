fastindex_unittest(lldb SOURCES ModuleTest.cpp SearchTest.cpp SymbolsTest.cpp TablesTest.cpp
  TemplateRepairTest.cpp LIBRARIES fastindex::lldb_module)
