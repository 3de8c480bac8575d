// .debug_line. Expanded, the rows of a large program take several times the
// size of the section, and a query wants one of them. So the program is run
// once and its registers are kept now and then; a query resumes from there.

#ifndef FASTINDEX_DWARF_LINETABLE_H
#define FASTINDEX_DWARF_LINETABLE_H

#include "fastindex/dwarf/Ranges.h"
#include "fastindex/dwarf/Sections.h"

namespace fastindex {

enum class PathStyle : uint8_t { Absolute, Relative, BaseName };

/// The files of a line table, and how its program is encoded.
struct LineHeader {
  struct File {
    const char *Name = nullptr;
    uint64_t Folder = 0;
    /// The text of the file, if the compiler embedded it.
    const char *Source = nullptr;
  };
  /// The text of a string form; null if it has none.
  using StringReader = llvm::function_ref<const char *(const FormValue &)>;

  static llvm::Expected<LineHeader> parse(const Sections &From, uint64_t Offset,
                                          StringReader String);

  const File *file(uint64_t Index) const {
    return Index < Files.size() && Files[Index].Name ? &Files[Index] : nullptr;
  }
  std::optional<std::string> path(uint64_t Index, llvm::StringRef CompDir,
                                  PathStyle Style) const;

  /// Indexed as the program does: before DWARF 5, entry 0 is empty.
  std::vector<File> Files, Folders;
  /// The section, up to the end of this table.
  Bytes Data;
  uint64_t ProgramOffset = 0;
  Bytes OperandCounts;
  Encoding Params;
  bool LittleEndian = true;
  uint8_t InstructionSize = 1, LineRange = 1, OpcodeBase = 1;
  int8_t LineBase = 0;
  /// Above one only for VLIW processors.
  uint8_t OperationsPerInstruction = 1;
  /// False if the lists were damaged, and hold only what came before that.
  bool HasAllFiles = true;
  /// It has bytes after its lists, or a checksum of the wrong size. LLDB then
  /// knows none of its files.
  bool HasFlaw = false;
  bool DefaultIsStatement = true;
};

class UnitTable;
/// A name is null unless it is in the table, or in a string section by offset.
llvm::Expected<LineHeader> readLineHeader(const UnitTable &File,
                                          uint64_t Offset);

struct LineRow {
  enum Flag : uint8_t {
    /// It differs from the header's default.
    OtherStatement = 1,
    BasicBlock = 2,
    PrologueEnd = 4,
    EpilogueBegin = 8,
  };

  uint64_t Address = 0;
  uint32_t Line = 1, Discriminator = 0;
  uint16_t File = 1, Column = 0;
  uint8_t Flags = 0;
};

/// Finds the row for an address. Immutable; the header outlives it.
class LineTable {
public:
  /// In an object file, each section has its own addresses.
  static constexpr uint64_t NoSection = UINT64_MAX;

  /// \p SectionOf gives the section that the address at an offset of
  /// `.debug_line` is relocated against. A damaged tail is left out.
  LineTable(const LineHeader &Header,
            llvm::function_ref<uint64_t(uint64_t Offset)> SectionOf);

  /// Visits the rows in the \p Wanted files, and raises each file's entry in
  /// \p LastLines to its highest line. A sequence that begins at address zero
  /// counts only with \p HasCodeAtZero. A row covers code unless it ends its
  /// sequence, or the next has the same address. Gives the addresses of the
  /// sequences, or none if the program is damaged.
  static std::optional<std::vector<AddressRange>>
  survey(const LineHeader &Header, bool HasCodeAtZero,
         llvm::MutableArrayRef<uint32_t> LastLines, llvm::ArrayRef<bool> Wanted,
         llvm::function_ref<void(const LineRow &, bool CoversCode)> Visit);

  /// Is given a sequence with its end row, and for each row the offset at which
  /// the program begins to make it.
  using SequenceVisitor = llvm::function_ref<void(llvm::ArrayRef<LineRow>,
                                                  llvm::ArrayRef<uint64_t>)>;
  /// Visits each sequence that covers code from \p Lowest on. False if the
  /// program is damaged: LLVM may then reject all of it.
  [[nodiscard]] static bool forEachSequence(const LineHeader &Header,
                                            uint64_t Lowest,
                                            SequenceVisitor Visit);
  /// Appends the rows between two such offsets, or up to the end of the
  /// sequence, and says if that was reached. \p Previous is the row before.
  static bool appendRows(const LineHeader &Header, const LineRow &Previous,
                         uint64_t From, uint64_t To,
                         std::vector<LineRow> &Rows);

  /// The addresses of each sequence that has any.
  static std::vector<AddressRange> sequenceRanges(const LineHeader &Header);

  /// Forgets the sequences that begin at address zero.
  void dropCodeAtZero() {
    std::erase_if(Sequences,
                  [](const Sequence &Each) { return !Each.Range.Low; });
  }

  /// With \p SkipLineZero, the nearest row at or before it that has a line.
  std::optional<LineRow> find(uint64_t Address, uint64_t Section,
                              bool SkipLineZero = false) const;

  /// What find gives for some addresses, without and with `SkipLineZero`.
  struct Span {
    AddressRange Range;
    LineRow Row, WithLine;
  };
  /// All of them in order, for a linked file.
  std::vector<Span> spans() const;

private:
  /// A row, and where the program goes on after it.
  struct Checkpoint {
    LineRow Row;
    uint64_t Next;
    uint8_t Operation = 0;
  };
  /// A sequence of dropped code has no rows, and is Abandoned at its end.
  enum class RowKind : uint8_t { Plain, EndsSequence, Abandoned };
  struct Sequence {
    uint64_t Section;
    AddressRange Range;
    size_t FirstCheckpoint, NumCheckpoints;
  };
  struct Advance {
    uint16_t Operations;
    int16_t Line;
  };

  /// Can run the program, but has not.
  explicit LineTable(const LineHeader &Header);

  template <class RowVisitor, class AddressVisitor>
  bool run(Checkpoint From, RowVisitor OnRow, AddressVisitor OnAddress) const;
  /// GCC's sequence for a function that the linker dropped goes back to zero.
  void addUnorderedSpans(const Sequence &Of, uint64_t From,
                         std::vector<Span> &To) const;
  const Sequence *findSequence(uint64_t Address, uint64_t Section) const;

  const LineHeader *Header;
  /// What each special opcode adds, which saves a division for each row.
  std::array<Advance, 256> Advances = {};
  std::vector<Checkpoint> Checkpoints;
  /// By section and end.
  std::vector<Sequence> Sequences;
};

} // namespace fastindex

#endif
