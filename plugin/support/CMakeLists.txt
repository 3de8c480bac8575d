fastindex_library(support
  CutGuard.cpp
  InterruptWatch.cpp
  Memory.cpp
  Progress.cpp
  Settings.cpp
  Text.cpp
  WorkerPool.cpp
)
target_link_libraries(fastindex_support PUBLIC LLVMSupport Threads::Threads)
