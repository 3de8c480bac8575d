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

  /// The budget for reading ahead, in bytes of `.debug_info`. Gives the share
  /// of a module that has \p Size of it.
  uint64_t takeReadAhead(uint64_t Size);
  void returnReadAhead(uint64_t Size);

  const Host Lldb;

private:
  Features &Switches;
  mutable std::mutex Mutex;
  uint64_t ReadAheadTaken = 0;
  std::shared_ptr<const Settings> Chosen;
};

} // namespace fastindex::plugin

#endif
