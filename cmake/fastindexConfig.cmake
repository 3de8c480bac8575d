# LLVM's package probes the system with a C compiler.
enable_language(C)
include("${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/fastindexTargets.cmake")
