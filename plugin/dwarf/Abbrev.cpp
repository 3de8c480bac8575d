#include "fastindex/dwarf/Abbrev.h"

using namespace llvm;

namespace fastindex {

Error AbbrevTable::parse(const Sections &File, uint64_t Offset,
                         Encoding NewParams) {
  return parseUpTo(MaxCode + 1, File, Offset, NewParams);
}

Error AbbrevTable::parseUpTo(uint64_t LastCode, const Sections &File,
                             uint64_t Offset, Encoding NewParams) {
  Params = NewParams;
  Abbrevs.assign(1, Abbrev());
  Specs.clear();
  Steps.assign(1, SkipStep());

  // A table lookup, where a switch would mispredict on every attribute.
  std::array<FormShape, dw::DW_FORM_addrx4 + 1> StandardShapes;
  for (size_t Form = 0; Form < StandardShapes.size(); ++Form)
    StandardShapes[Form] = shapeOf(dw::Form(Form), Params);

  Cursor In(File[SectionKind::Abbrev], Offset, File.LittleEndian);
  if (In.atEnd())
    return File.error(SectionKind::Abbrev, Offset, "no abbreviations here");
  while (!In.atEnd() && !find(LastCode)) {
    uint64_t Start = In.offset(), Code = In.uleb();
    if (Code == 0)
      break;
    auto Refuse = [&](const Twine &Problem) {
      return File.error(SectionKind::Abbrev, Start, Problem);
    };
    if (Code > MaxCode)
      return Refuse("abbreviation code is above the limit of " +
                    Twine(MaxCode));
    uint64_t Tag = In.uleb();
    Abbrev New;
    New.Tag = dw::Tag(Tag);
    New.HasChildren = In.u8() == dw::DW_CHILDREN_yes;
    New.FirstSpec = Specs.size();
    // The size of the current run of fixed-size attributes.
    uint32_t Run = 0;
    auto EndRun = [&] {
      (New.FirstStep ? Steps.back().Then : New.FixedSize) =
          std::exchange(Run, 0);
    };
    while (true) {
      uint64_t Attribute = In.uleb(), Form = In.uleb();
      if (LLVM_UNLIKELY(Attribute - 1 >= 0xffff || Form - 1 >= 0xffff)) {
        if (Attribute || Form)
          return Refuse("malformed attribute");
        break;
      }
      if (++New.NumSpecs > MaxAttributes)
        return Refuse("more attributes than the limit of " +
                      Twine(MaxAttributes));
      Specs.push_back({dw::Attribute(Attribute), dw::Form(Form),
                       New.FirstStep ? AttributeSpec::VariableOffset : Run,
                       Form == dw::DW_FORM_implicit_const ? In.sleb() : 0});
      FormShape Shape = Form < StandardShapes.size()
                            ? StandardShapes[Form]
                            : shapeOf(dw::Form(Form), Params);
      if (Shape.Layout == FormLayout::Fixed) {
        Run += Shape.Size;
        continue;
      }
      EndRun();
      Run = Shape.Size;
      if (New.FirstStep)
        Steps.back().IsLast = false;
      else
        New.FirstStep = Steps.size();
      Steps.push_back({Shape.Layout, true, 0});
    }
    EndRun();
    if (In.failed() || Tag == 0 || Tag > 0xffff)
      return Refuse("malformed abbreviation");
    if (Code == Abbrevs.size()) {
      Abbrevs.push_back(New);
      continue;
    }
    Abbrevs.resize(std::max<size_t>(Abbrevs.size(), Code + 1));
    if (!Abbrevs[Code].Tag)
      Abbrevs[Code] = New;
  }
  return Error::success();
}

Cursor AbbrevTable::skipRare(Cursor In, FormLayout Layout) const {
  switch (Layout) {
  case FormLayout::Block1:
    In.skip(In.u8());
    break;
  case FormLayout::Block2:
    In.skip(In.u16());
    break;
  case FormLayout::Block4:
    In.skip(In.u32());
    break;
  case FormLayout::Indirect:
    readForm(In, dw::DW_FORM_indirect, Params);
    break;
  default:
    In.fail();
  }
  return In;
}

} // namespace fastindex
