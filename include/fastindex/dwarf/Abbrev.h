// .debug_abbrev. Each abbreviation is compiled into skip steps, in which a run
// of fixed-size attributes is one addition. Most DIEs are just such a run.

#ifndef FASTINDEX_DWARF_ABBREV_H
#define FASTINDEX_DWARF_ABBREV_H

#include "fastindex/dwarf/Form.h"
#include "fastindex/dwarf/Sections.h"

namespace fastindex {

struct AttributeSpec {
  static constexpr uint32_t VariableOffset = UINT32_MAX;

  dw::Attribute Attribute;
  dw::Form Form;
  /// From the DIE's first attribute, unless a variable size comes before.
  uint32_t Offset;
  int64_t ImplicitConst;
};

/// Skips a value of variable size, then fixed-size ones.
struct SkipStep {
  FormLayout Layout;
  bool IsLast;
  uint16_t Then;
};

struct Abbrev {
  /// Null for a code that the table does not define.
  dw::Tag Tag = dw::DW_TAG_null;
  bool HasChildren = false;
  /// The size of the attributes before the first one of variable size.
  uint16_t FixedSize = 0;
  uint16_t NumSpecs = 0;
  uint32_t FirstSpec = 0;
  /// Zero if every attribute has a fixed size.
  uint32_t FirstStep = 0;
};

class AbbrevTable {
public:
  /// LLDB's own limit.
  static constexpr uint64_t MaxCode = 0xffff;
  static constexpr size_t MaxAttributes = 1000;

  /// Replaces the content, and reuses the memory.
  llvm::Error parse(const Sections &File, uint64_t Offset, Encoding Params);
  /// The same, but reads no further than the abbreviation \p LastCode.
  llvm::Error parseUpTo(uint64_t LastCode, const Sections &File,
                        uint64_t Offset, Encoding Params);

  /// Indexed by code.
  llvm::ArrayRef<Abbrev> all() const { return Abbrevs; }
  const Abbrev *find(uint64_t Code) const {
    return Code < Abbrevs.size() && Abbrevs[Code].Tag ? &Abbrevs[Code]
                                                      : nullptr;
  }
  llvm::ArrayRef<AttributeSpec> specs(const Abbrev &Of) const {
    return {Specs.data() + Of.FirstSpec, Of.NumSpecs};
  }
  const SkipStep &firstStep(const Abbrev &Of) const {
    return Steps[Of.FirstStep];
  }
  /// A measure of the work that parsing took.
  size_t cost() const { return Abbrevs.size() + Specs.size(); }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void skipAttributes(Cursor &In,
                                                   const Abbrev &Of) const {
    In.advance(Of.FixedSize);
    if (Of.FirstStep)
      skipSteps(In, Of.FirstStep);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void skipSteps(Cursor &In,
                                              uint32_t FirstStep) const {
    for (const SkipStep *Step = &Steps[FirstStep];; ++Step) {
      if (Step->Layout == FormLayout::BlockLeb)
        In.skip(In.uleb());
      else if (Step->Layout == FormLayout::Leb)
        while (In.u8() & 0x80)
          ;
      else if (Step->Layout == FormLayout::String)
        while (In.u8())
          ;
      else
        In = skipRare(In, Step->Layout);
      In.advance(Step->Then);
      if (Step->IsLast)
        return;
    }
  }

private:
  /// By value, so that the caller's cursor can stay in registers.
  Cursor skipRare(Cursor In, FormLayout Layout) const;

  std::vector<Abbrev> Abbrevs;
  std::vector<AttributeSpec> Specs;
  std::vector<SkipStep> Steps;
  Encoding Params;
};

} // namespace fastindex

#endif
