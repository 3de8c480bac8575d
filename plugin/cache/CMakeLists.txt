fastindex_library(cache
  CacheEntry.cpp
  CacheFile.cpp
  CacheFolder.cpp
  FileIdentity.cpp
)
target_link_libraries(fastindex_cache PUBLIC fastindex::index)
