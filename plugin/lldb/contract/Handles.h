// How the plugin refers to the host's objects without knowing what they are.

#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_HANDLES_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_HANDLES_H

#include <cstdint>
#include <pthread.h>

namespace fastindex::plugin {

/// A DWARF symbol file, a section and a compile unit of the host's.
enum class FileHandle : uintptr_t {};
enum class SectionHandle : uintptr_t {};
enum class UnitHandle : uintptr_t {};

/// One of its name indexes.
struct IndexHandle {
  uintptr_t Object;
  /// It serves only what `.debug_names` leaves out.
  bool IsBesideTable;
};

struct HostUnit {
  UnitHandle Handle;
  /// Among all the units of its file, type units included.
  uint64_t Number;
};

/// One of its mutexes. Every C++ library makes them of the system's.
class HostMutex {
public:
  template <class Standard> static HostMutex &of(Standard &Mutex) {
    return *reinterpret_cast<HostMutex *>(Mutex.native_handle());
  }
  HostMutex(const HostMutex &) = delete;

  void lock() { pthread_mutex_lock(&Native); }
  bool try_lock() { return pthread_mutex_trylock(&Native) == 0; }
  void unlock() { pthread_mutex_unlock(&Native); }

private:
  pthread_mutex_t Native;
};

/// Ends when it is destroyed.
class ProgressBar {
public:
  virtual ~ProgressBar() = default;
  virtual void show(double Fraction) = 0;
};

} // namespace fastindex::plugin

#endif
