fastindex_unittest(support
  SOURCES MemoryTest.cpp SettingsTest.cpp TextTest.cpp WorkerPoolTest.cpp
  LIBRARIES fastindex::support)
