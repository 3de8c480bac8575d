#ifndef FASTINDEX_DWARF_BINARY_H
#define FASTINDEX_DWARF_BINARY_H

#include "fastindex/dwarf/Sections.h"

namespace llvm {
class MemoryBuffer;
namespace object {
class ObjectFile;
} // namespace object
} // namespace llvm

namespace fastindex {

/// An object file, opened through LLVM Object. Copies share the content.
class Binary {
public:
  enum class Access : uint8_t {
    Map,
    /// Cheaper for small files, and safe from a rebuild that truncates them.
    Copy,
  };

  static llvm::Expected<Binary> open(llvm::StringRef Path,
                                     Access How = Access::Map);
  static llvm::Expected<Binary> parse(std::unique_ptr<llvm::MemoryBuffer> Data);

  llvm::StringRef path() const;
  Bytes content() const;
  const llvm::object::ObjectFile &object() const { return *Object; }

  bool has(SectionKind Kind, bool Split = false) const;
  /// The bytes of a section as the file has them; empty if there is none.
  Bytes section(llvm::StringRef Name) const;
  /// The same, but a compressed one is inflated.
  llvm::Expected<OwnedBytes> inflated(llvm::StringRef Name) const;

  /// Inflates, side by side, and relocates the sections in \p Kinds. Like
  /// LLDB, takes only the first section of each kind.
  llvm::Expected<Sections> load(llvm::ArrayRef<SectionKind> Kinds,
                                bool Split = false) const;

  /// The separate debug file that the build id or the debuglink names, beside
  /// the binary or under one of \p DebugDirs.
  std::optional<Binary>
  findDebugFile(llvm::ArrayRef<std::string> DebugDirs) const;
  /// The file that the debuglink names, in the first of \p Folders where its
  /// checksum matches.
  std::optional<Binary>
  followDebugLink(llvm::ArrayRef<std::string> Folders) const;
  static std::optional<Binary>
  findByBuildId(Bytes Id, llvm::ArrayRef<std::string> DebugDirs);

private:
  std::shared_ptr<const llvm::MemoryBuffer> Buffer;
  std::shared_ptr<const llvm::object::ObjectFile> Object;
};

} // namespace fastindex

#endif
