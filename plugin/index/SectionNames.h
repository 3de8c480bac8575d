// The names that lie in one file's .debug_str. A scan only marks where they
// begin. Their text is read afterwards, in the section's order: once to hash
// each name, and once to copy it into the index. That needs no hash table and
// waits for no memory, and few of the section's pages are mapped at a time.

#ifndef FASTINDEX_PLUGIN_INDEX_SECTIONNAMES_H
#define FASTINDEX_PLUGIN_INDEX_SECTIONNAMES_H

#include "fastindex/dwarf/Sections.h"
#include "fastindex/support/Progress.h"
#include "index/StoredName.h"
#include "llvm/ADT/Sequence.h"
#include <atomic>
#include <mutex>

namespace fastindex {

class SectionNames {
public:
  /// Names beyond this offset are left to a NameTable.
  static constexpr uint32_t MaxSize = 3U << 30;

  static llvm::Expected<SectionNames> create(const Sections &File);

  Bytes section() const { return File[SectionKind::Str]; }
  /// None for a string that lies elsewhere.
  std::optional<uint32_t> offsetOf(const char *String) const {
    uintptr_t Offset = uintptr_t(String) - uintptr_t(Text.data());
    return Offset < Text.size() ? std::optional<uint32_t>(Offset)
                                : std::nullopt;
  }
  const char *textAt(uint32_t Offset) const {
    return reinterpret_cast<const char *>(Text.data()) + Offset;
  }
  /// Thread-safe. Like lookUp, it passes over offsets from MaxSize up.
  void mark(llvm::ArrayRef<uint32_t> Offsets);

  /// Reads the marked names, unless they take more than \p MaxText bytes.
  /// \p Next is the number of each shard's next name.
  llvm::Error hash(uint32_t HashMask, uint64_t MaxText, ShardCounts &Next,
                   unsigned Workers, Progress &Meter);
  uint64_t textSize() const { return TextSize; }
  /// Writes a result for each of these marked offsets.
  void lookUp(llvm::ArrayRef<uint32_t> Offsets, NameInfo *Results) const;
  /// Frees what only lookUp needs.
  void seal() { MarkMemory.reset(); }

  llvm::ArrayRef<StoredName> shard(size_t Number) const {
    return Sorted.slice(Starts[Number], Starts[Number + 1] - Starts[Number]);
  }
  /// For each name of a shard, where in it the text is to go. Zero: nowhere.
  uint32_t *placesOf(size_t Shard) { return Places + Starts[Shard]; }
  /// The name whose text is to go there; null if there is none.
  const StoredName *nameFor(size_t Shard, uint32_t Place) const;

  /// These two may run side by side. Neither writes a name a second time, as
  /// somebody may be reading it by then.
  void copyText(llvm::ArrayRef<uint8_t *> Shards, unsigned Workers);
  void copyName(const StoredName &Name, uint8_t *To);
  /// For a forked child, which lacks the threads that were copying.
  void restartInChild();

private:
  /// A part of the section that is one job.
  struct Piece {
    /// Among the names in the section's order.
    uint32_t First = 0, Count = 0;
    ShardCounts InShard = {};
    /// Held while its names are copied.
    std::mutex Copying;
  };
  /// A name before it has its number, and then its NameInfo.
  union Entry {
    struct {
      uint32_t Hash, Key;
    } Hashed;
    NameInfo Info;
  };

  /// The bytes of the section that a word of Marks and an item of Blocks stand
  /// for.
  static constexpr size_t WordSize = 64, BlockSize = 1 << 16;
  static constexpr size_t PieceSize = 1 << 20;

  explicit SectionNames(const Sections &File) : File(File) {}

  auto wordsOf(size_t Piece) const {
    size_t First = Piece * (PieceSize / WordSize);
    return llvm::seq(First,
                     First + llvm::divideCeil(bytesOf(Piece).size(), WordSize));
  }
  uint32_t beforeInPiece(size_t Word) const {
    return Blocks[Word / (BlockSize / WordSize)] + Before[Word];
  }
  void countPiece(size_t Number);
  Bytes bytesOf(size_t Piece) const;
  llvm::SmallVector<uint32_t, 0> marksOf(size_t Piece) const;
  llvm::Error allocate(size_t Count);
  bool hashPiece(size_t Number, uint32_t HashMask, std::atomic<int64_t> &Left);
  void numberPiece(size_t Number);

  Sections File;
  Bytes Text;
  uint64_t TextSize = 0;
  std::shared_ptr<uint8_t> MarkMemory, NameMemory;
  /// A bit for each byte of the section, set where a name begins.
  uint64_t *Marks = nullptr;
  /// How many names begin before a word in its block, and before a block in its
  /// piece.
  uint16_t *Before = nullptr;
  std::vector<uint32_t> Blocks;
  std::vector<Piece> Pieces;
  /// In the section's order.
  Entry *Entries = nullptr;
  /// By shard, and then in the section's order.
  llvm::MutableArrayRef<StoredName> Sorted;
  /// Parallel to Sorted. Before that is made: the sizes, parallel to Entries.
  uint32_t *Places = nullptr;
  std::array<uint32_t, Index::NumShards + 1> Starts = {};
  ShardCounts FirstNumber = {};
  /// A name whose first byte is in place is whole. Not so after a fork.
  bool TrustsFirstByte = true;
};

} // namespace fastindex

#endif
