// A run over a small program takes a few dozen milliseconds, and with glibc's
// defaults a sixth of that goes to growing the heap.

#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_HEAP_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_HEAP_H

namespace fastindex::tool {

/// Call it before any thread is started.
void tuneHeap();

/// Asks for huge pages where this thread's next few megabytes will be
/// allocated. Only its first call on a thread does anything.
void expectAllocations();

} // namespace fastindex::tool

#endif
