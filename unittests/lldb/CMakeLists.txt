fastindex_unittest(lldb SOURCES ModuleTest.cpp SearchTest.cpp LIBRARIES fastindex::plugin)
