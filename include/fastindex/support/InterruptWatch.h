#ifndef FASTINDEX_SUPPORT_INTERRUPTWATCH_H
#define FASTINDEX_SUPPORT_INTERRUPTWATCH_H

namespace fastindex {

/// While it lives, notes a SIGINT on its way to the host's handler. It does
/// nothing if the host has none, or while there is another watch.
class InterruptWatch {
public:
  InterruptWatch();
  ~InterruptWatch();
  InterruptWatch(const InterruptWatch &) = delete;

  bool sawSignal() const;

private:
  bool IsWatching = false;
};

} // namespace fastindex

#endif
