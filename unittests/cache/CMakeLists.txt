fastindex_unittest(cache
  SOURCES CacheEntryTest.cpp CacheFileTest.cpp PruneTest.cpp
  LIBRARIES fastindex::cache)
target_compile_definitions(cache-tests PRIVATE
  RELEASED_FOLDER="${PROJECT_SOURCE_DIR}/shell-tests/cache/Inputs/v1")
