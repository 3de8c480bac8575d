# The symbolizer's modes that copy a log, and resolve the markup or the frames in it.
add_library(fastindex_filter STATIC
  LogFilter.cpp
  MarkupFields.cpp
  MarkupFilter.cpp
  MarkupPen.cpp
)
fastindex_options(fastindex_filter)
fastindex_precompile(fastindex_filter libraries)
target_link_libraries(fastindex_filter PUBLIC fastindex_symbolizer PRIVATE LLVMSymbolize)
