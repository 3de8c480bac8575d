#ifndef FASTINDEX_PLUGIN_LLDB_OBJECT_BORROWEDOBJECT_H
#define FASTINDEX_PLUGIN_LLDB_OBJECT_BORROWEDOBJECT_H

#include "fastindex/cache/FileIdentity.h"
#include "fastindex/cache/InflatedSection.h"
#include "fastindex/dwarf/SharedDwarf.h"
#include "fastindex/support/Lazy.h"
#include "lldb/object/Context.h"
#include "lldb/object/WorkClock.h"
#include <atomic>

namespace fastindex::plugin {

/// Of the compressed sections that were needed so far.
struct InflatedStatus {
  uint64_t LoadedBytes = 0, InflatedBytes = 0;
  /// Why one that was due is not in the cache.
  std::string Problem;
};

/// An object file as LLDB holds it. We read those bytes, and never the file:
/// it may have been rebuilt, and a second mapping would double the memory.
/// Compressed sections are inflated once, for LLDB and for us.
class BorrowedObject {
public:
  BorrowedObject(const Context &Shared, FileHandle File, bool IsSplit);

  const ObjectInfo &info() const { return Info; }
  /// The size of DieSections, once inflated.
  uint64_t dwarfSize() const { return DwarfSize; }
  bool isElf() const { return IsElf; }
  bool isRelocatable() const { return IsRelocatable; }
  bool hasCompressedSections() const;

  /// From now on the sections include what they need of a shared file, for
  /// LLDB too. It must not have read any yet.
  llvm::Error joinSharedFile(FileHandle Handle, const DebugSearch &Search);
  const std::optional<JoinedDwarf> &joined() const { return Joined; }
  /// Whether contentFor may give something.
  bool provides(const SectionInfo &Section) const {
    return Section.IsCompressed || (Section && Joined);
  }

  /// Gets the views from LLDB, which must be done on its thread. For a
  /// relocatable file that also parses the symbol table.
  void borrowSections(llvm::ArrayRef<SectionKind> Kinds = DieSections);

  // The rest may be called on any thread.

  WorkClock &clock() { return Clock; }

  /// Inflates sections that were borrowed, side by side.
  llvm::Expected<Sections>
  sections(llvm::ArrayRef<SectionKind> Kinds = DieSections);
  /// Inflates what LLDB needs for a first breakpoint.
  void prefetch();
  /// Waits for the cache files that are being written.
  InflatedStatus inflated() const;
  /// None unless we have joined that section, or inflate it and can.
  std::optional<OwnedBytes> contentFor(SectionHandle Which);

  /// The file has become shorter in place, so a read of LLDB's mapping may
  /// fault.
  bool wasCut() const;
  /// Runs \p Work, which may go on while LLDB is idle, so that a cut does not
  /// kill the process. Fails if it met one.
  llvm::Error guarded(llvm::function_ref<void()> Work) const;
  /// The identity that the file on disk had before we read anything. Fails if
  /// it is no longer the file that LLDB holds.
  llvm::Expected<FileIdentity> identity() const;

private:
  struct Part {
    std::optional<InflatedSection> Packed;
    /// Why a compressed section is not to be inflated.
    std::string Refusal;
    Lazy<OwnedBytes> Inflated;
    OwnedBytes Borrowed;
    bool WasAsked = false, IsJoined = false;
  };

  llvm::Expected<const OwnedBytes &> contentOf(size_t Kind);

  ObjectFiles &Objects;
  WorkClock Clock;
  ObjectInfo Info;
  bool IsSplit;
  /// Read once: a lookup must not touch a file that may have been cut since.
  bool IsElf = false, IsRelocatable = false;
  uint64_t DwarfSize = 0;
  std::atomic<bool> IsPrefetching = false;
  std::optional<FileIdentity> OnDisk;
  std::optional<JoinedDwarf> Joined;
  std::array<Part, NumSectionKinds> Parts;
};

} // namespace fastindex::plugin

#endif
