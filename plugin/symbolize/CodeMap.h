#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_CODEMAP_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_CODEMAP_H

#include "symbolize/CallChain.h"
#include "symbolize/CodeMapFormat.h"
#include "symbolize/SymbolTable.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace fastindex {

/// Reads the bytes of CodeMapFormat.h, whatever they are. Thread-safe. The
/// strings in its answers last as long as it does.
class CodeMap {
public:
  static llvm::Expected<std::unique_ptr<CodeMap>>
  open(std::unique_ptr<ByteSource> Source);

  llvm::Expected<RawChain> chainAt(uint64_t Address, size_t MaxFrames,
                                   const SymbolizeOptions &Options) const;
  bool isMended() const { return Written >= codemap::Mended; }
  bool hasSymbols() const { return Head.HasSymbols; }
  llvm::Expected<std::optional<SymbolTable::Symbol>>
  symbolAt(uint64_t Address) const;

private:
  class Reader;

  /// Some of the strings that have been read, by their offsets.
  struct alignas(64) Strings {
    std::mutex Mutex;
    llvm::DenseMap<uint64_t, const char *> Known;
    llvm::BumpPtrAllocator Memory;
  };

  std::unique_ptr<ByteSource> Source;
  /// Each has a stretch of the map in turn, so threads seldom meet.
  mutable std::array<Strings, 64> Kept;
  codemap::Header Head = {};
  codemap::Edition Written = codemap::First;
};

/// \p Symbols is none if they are not to be included. Fails for DWARF that is
/// damaged, as its warnings would be lost.
llvm::Expected<OwnedBytes>
writeCodeMap(const DebugInfo &Debug,
             std::optional<llvm::ArrayRef<SymbolTable::Symbol>> Symbols,
             unsigned Workers, Progress &Meter);

} // namespace fastindex

#endif
