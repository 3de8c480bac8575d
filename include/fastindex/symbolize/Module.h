#ifndef FASTINDEX_SYMBOLIZE_MODULE_H
#define FASTINDEX_SYMBOLIZE_MODULE_H

#include "fastindex/support/ByteSource.h"
#include "fastindex/support/Progress.h"
#include "fastindex/symbolize/DebugInfo.h"

namespace fastindex {

enum class NameStyle : uint8_t { None, Short, Linkage };

struct SymbolizeOptions {
  DebugSearch Search;
  NameStyle Names = NameStyle::Linkage;
  PathStyle Paths = PathStyle::Absolute;
  bool Demangle = true;
  /// Drop the tags in the top byte of symbols' addresses.
  bool Untag = true;
  /// Where the line is 0, give the last one before it.
  bool SkipLineZero = false;
  /// Fill in where each frame's function is declared.
  bool Declarations = true;
  /// Otherwise a symbol replaces a name from DWARF only to add its mangling.
  bool SymbolsOutrank = true;
  /// In place of LLVM's.
  std::function<std::string(const char *)> Demangler;
};

/// A place in a function: the address itself, or the call that leads to it.
struct Frame {
  std::optional<std::string> Function, File;
  uint32_t Line = 0, Column = 0, Discriminator = 0;
  /// SkipLineZero chose the line.
  bool Approximate = false;
  /// The text of the file, if the DWARF embeds it.
  const char *Source = nullptr;
  std::optional<uint64_t> StartAddress;
  std::string StartFile;
  uint32_t StartLine = 0;
  /// DWARF has no function there.
  bool IsOnlySymbol = false;
};

struct Global {
  std::optional<std::string> Name;
  uint64_t Start = 0, Size = 0;
  std::string File;
  uint64_t Line = 0;
};

struct Local {
  std::string Function, Name, File;
  uint64_t Line = 0;
  std::optional<int64_t> FrameOffset;
  std::optional<uint64_t> Size, TagOffset;
};

/// Answers for the addresses of one program or library. Tables are built when a
/// query first needs them, and any number of threads may ask. Addresses are
/// those of the file, without a load bias.
class Module {
public:
  Module(const Binary &Program, SymbolizeOptions Options);
  ~Module();

  /// The inlined calls at \p Address, innermost first, and last the function
  /// that holds them. Never empty; cut after \p MaxFrames.
  std::vector<Frame> code(uint64_t Address, size_t MaxFrames = SIZE_MAX) const;
  /// The line at \p Address, under the name of the symbol that holds it.
  Frame flatCode(uint64_t Address) const;
  Global data(uint64_t Address) const;
  /// The variables of the innermost function at \p Address.
  std::vector<Local> locals(uint64_t Address) const;
  /// \p Offset from each symbol of that name.
  std::vector<uint64_t> addressesOf(llvm::StringRef Name,
                                    uint64_t Offset = 0) const;
  /// Of the first symbol with that name, whatever else is at its address.
  std::optional<uint64_t> addressOf(llvm::StringRef Name) const;

  /// Raise it with any change that the reader of a code map cannot allow for.
  static constexpr uint32_t CodeMapRevision = 1;
  /// All that code and flatCode get from DWARF, whatever the options.
  llvm::Expected<OwnedBytes> makeCodeMap(unsigned Workers,
                                         Progress &Meter) const;
  /// They read no DWARF from now on, unless the map turns out to be damaged.
  /// Call it before any query.
  llvm::Error useCodeMap(std::unique_ptr<ByteSource> Map);
  bool usesCodeMap() const;
  /// Addresses with one result are best asked together, on one thread.
  size_t neighbourhoodOf(uint64_t Address) const;

  /// Builds, on all cores, what so many queries will share. Without this call
  /// the first query does it, while other threads that ask can only wait.
  void prepare(size_t Queries, bool ForData) const;

  /// The module in which to look for a symbol's address. That is this one, but
  /// for an ELF object, whose sections must first be moved apart.
  const Module &forSymbols() const;

  const Binary &binary() const { return Program; }
  const DebugInfo &debugInfo() const { return Debug; }

private:
  struct Tables;

  std::string displayName(const char *Name) const;

  Binary Program;
  SymbolizeOptions Options;
  DebugInfo Debug;
  std::unique_ptr<Tables> Built;
};

} // namespace fastindex

#endif
