fastindex_library(cache
  CacheEntry.cpp
  CacheFile.cpp
  CacheFolder.cpp
  CacheStore.cpp
  CacheWrite.cpp
  FileIdentity.cpp
  ObtainIndex.cpp
  ObtainNames.cpp
  ObtainRanges.cpp
  SideFile.cpp
)
target_link_libraries(fastindex_cache PUBLIC fastindex::index fastindex::symbols)
