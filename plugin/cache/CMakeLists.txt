fastindex_library(cache
  CacheEntry.cpp
  CacheFile.cpp
  CacheFolder.cpp
  CachePlace.cpp
  CacheStore.cpp
  CacheWrite.cpp
  CheckedStorage.cpp
  CodeMapEntry.cpp
  Container.cpp
  FileIdentity.cpp
  HeldFile.cpp
  ObtainIndex.cpp
  ObtainNames.cpp
  ObtainRanges.cpp
  SideFile.cpp
)
target_link_libraries(fastindex_cache PUBLIC fastindex::index fastindex::symbols)
