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

/// The message, without the path that it begins with.
std::string causeOf(llvm::Error Problem, llvm::StringRef Path);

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
  /// Also takes a universal Mach-O file, if it has that architecture.
  static llvm::Expected<Binary> openSlice(llvm::StringRef Path,
                                          llvm::StringRef Arch);
  static llvm::Expected<Binary> parse(std::unique_ptr<llvm::MemoryBuffer> Data);

  /// In an ELF object every section begins at address zero. This gives a copy
  /// in which each has addresses of its own.
  llvm::Expected<Binary> withSectionsApart() const;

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

  /// Like load, but with the units of every section of a name, and with
  /// `.zdebug_*`.
  llvm::Expected<Sections> loadAll(llvm::ArrayRef<SectionKind> Kinds,
                                   bool Split) const;

private:
  llvm::Expected<Sections> load(llvm::ArrayRef<SectionKind> Kinds, bool Split,
                                bool All) const;

  std::shared_ptr<const llvm::MemoryBuffer> Buffer;
  std::shared_ptr<const llvm::object::ObjectFile> Object;
};

} // namespace fastindex

#endif
