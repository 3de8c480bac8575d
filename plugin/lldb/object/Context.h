#ifndef FASTINDEX_PLUGIN_LLDB_OBJECT_CONTEXT_H
#define FASTINDEX_PLUGIN_LLDB_OBJECT_CONTEXT_H

#include "lldb/contract/Features.h"
#include "lldb/contract/Host.h"
#include <mutex>

namespace fastindex::plugin {

/// What the parts that serve a module share with those of all others.
/// Thread-safe.
class Context {
public:
  Context(const Host &Lldb, Features &Switches, const Settings &Chosen);

  bool uses(Feature Which) const { return Switches.uses(Which); }
  const Features &features() const { return Switches; }
  std::shared_ptr<const Settings> settings() const;
  void changeSettings(const Settings &New);

  /// The budget for reading ahead, in bytes of `.debug_info`. False, and
  /// nothing is taken, if too little is left.
  bool takeReadAhead(uint64_t Size);
  void returnReadAhead(uint64_t Size) { ReadAheadTaken -= Size; }

  const Host Lldb;

private:
  Features &Switches;
  std::atomic<uint64_t> ReadAheadTaken = 0;
  mutable std::mutex Mutex;
  std::shared_ptr<const Settings> Chosen;
};

} // namespace fastindex::plugin

#endif
