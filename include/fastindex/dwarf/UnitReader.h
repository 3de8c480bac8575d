#ifndef FASTINDEX_DWARF_UNITREADER_H
#define FASTINDEX_DWARF_UNITREADER_H

#include "fastindex/dwarf/Abbrev.h"
#include "fastindex/dwarf/UnitTable.h"

namespace fastindex {

/// Where a reference attribute points. No unit: to nothing in this file.
struct DieAddress {
  const Unit *In = nullptr;
  uint64_t Offset = 0;
};

/// What a skeleton unit says about its split unit.
struct SplitRef {
  uint64_t DwoId = 0;
  std::string Name;
  std::optional<std::string> CompDir;
  /// It has the attribute: a package serves it even if the name is empty.
  bool HasName = false;
};

/// Reads the DIEs of one unit in place. A cheap, immutable view: the file and
/// the abbreviations outlive it.
class UnitReader {
public:
  /// The deepest nesting of DIEs that is read.
  static constexpr size_t MaxDepth = 100000;
  /// The largest unit that is read, with its header.
  static constexpr uint64_t MaxSize = uint64_t(2) << 30;

  /// Touches none of the unit's pages.
  static llvm::Error checkSize(const UnitTable &File, const Unit &U);
  /// Checks the size, and reads the root DIE.
  static llvm::Expected<UnitReader> create(const UnitTable &File, const Unit &U,
                                           const AbbrevTable &Abbrevs);

  const UnitTable &file() const { return *File; }
  const Unit &unit() const { return *Header; }
  const AbbrevTable &abbrevs() const { return *Abbrevs; }
  uint64_t language() const { return Language; }
  std::optional<uint64_t> dwoId() const { return DwoId; }
  /// In a package with over 4 GiB of strings, 8 even for a DWARF32 unit.
  uint8_t strOffsetSize() const { return StrOffsetSize; }
  /// Requires a DWO id.
  llvm::Expected<SplitRef> splitRef() const;

  /// A cursor at a section offset, which cannot leave the unit.
  Cursor cursor(uint64_t Offset) const {
    return {Data, Offset, File->sections().LittleEndian};
  }

  /// Calls `Visit(dw::Attribute, const FormValue &)` for each attribute of the
  /// DIE at \p Offset. Gives its abbreviation, or null for a null entry.
  template <class Visitor>
  llvm::Expected<const Abbrev *> readDie(uint64_t Offset, Visitor Visit) const {
    Cursor In = cursor(Offset);
    uint64_t Code = In.uleb();
    const Abbrev *Kind = Abbrevs->find(Code);
    if (!Kind && (Code || In.failed()))
      return badDie(Offset);
    if (Kind)
      for (const AttributeSpec &Spec : Abbrevs->specs(*Kind)) {
        FormValue Value =
            readForm(In, Spec.Form, Header->Params, Spec.ImplicitConst);
        if (In.failed())
          return badDie(Offset);
        Visit(Spec.Attribute, Value);
      }
    return Kind;
  }

  /// Calls `Visit(uint64_t Offset, const Abbrev &, size_t Depth)` for each DIE
  /// in order, the root at depth 0, until it returns false.
  template <class Visitor> llvm::Error walk(Visitor Visit) const {
    return walk(Header->FirstDie, Visit);
  }
  /// The same for the DIE at \p Top and those below it.
  template <class Visitor> llvm::Error walk(uint64_t Top, Visitor Visit) const {
    Cursor In = cursor(Top);
    for (size_t Depth = 0; !In.atEnd();) {
      uint64_t Offset = In.offset(), Code = In.uleb();
      if (Code == 0) {
        if (Depth-- <= 1)
          break;
        continue;
      }
      const Abbrev *Kind = Abbrevs->find(Code);
      if (Kind)
        Abbrevs->skipAttributes(In, *Kind);
      if (!Kind || In.failed())
        return badDie(Offset);
      if (!Visit(Offset, *Kind, Depth))
        break;
      Depth += Kind->HasChildren;
      if (Depth > MaxDepth)
        return tooDeep(Offset);
      if (Depth == 0)
        break;
    }
    return llvm::Error::success();
  }

  /// The text of an attribute of the DIE at \p Die. Null if the form is not a
  /// string of this file.
  llvm::Expected<const char *> string(const FormValue &Value,
                                      uint64_t Die) const;
  /// The string offsets from the unit's first to the end of their section.
  Bytes stringOffsets() const {
    Bytes All = File->sections()[SectionKind::StrOffsets];
    return All.drop_front(std::min<uint64_t>(StrOffsetsBase, All.size()));
  }
  /// Entry \p Index of the unit's string offsets; null if out of range.
  LLVM_ATTRIBUTE_ALWAYS_INLINE const char *indexedString(uint64_t Index) const {
    const Sections &All = File->sections();
    Cursor In(All[SectionKind::StrOffsets], StrOffsetsBase, All.LittleEndian);
    In.skip(std::min<uint64_t>(Index, 1ULL << 56) * StrOffsetSize);
    uint64_t Offset = In.sized(StrOffsetSize);
    return In.failed() ? nullptr : File->string(SectionKind::Str, Offset);
  }
  /// The target of an attribute of the DIE at \p Die.
  llvm::Expected<DieAddress> reference(const FormValue &Value,
                                       uint64_t Die) const;

  llvm::Error error(uint64_t Offset, const llvm::Twine &Problem) const {
    return File->sections().error(Header->Section, Offset, Problem);
  }
  /// Says why the DIE at \p Offset cannot be read.
  llvm::Error badDie(uint64_t Offset) const;
  llvm::Error tooDeep(uint64_t Offset) const;

private:
  UnitReader() = default;
  void readSplitStrOffsetsHeader();

  const UnitTable *File = nullptr;
  const Unit *Header = nullptr;
  const AbbrevTable *Abbrevs = nullptr;
  Bytes Data;
  uint64_t StrOffsetsBase = 0, Language = 0;
  uint8_t StrOffsetSize = 4;
  std::optional<uint64_t> DwoId;
};

} // namespace fastindex

#endif
