#include "fastindex/dwarf/Form.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

FormShape shapeOf(Form Form, Encoding Params) {
  auto Fixed = [](uint8_t Size) { return FormShape{FormLayout::Fixed, Size}; };
  switch (Form) {
  case DW_FORM_flag_present:
  case DW_FORM_implicit_const:
    return Fixed(0);
  case DW_FORM_data1:
  case DW_FORM_ref1:
  case DW_FORM_flag:
  case DW_FORM_strx1:
  case DW_FORM_addrx1:
    return Fixed(1);
  case DW_FORM_data2:
  case DW_FORM_ref2:
  case DW_FORM_strx2:
  case DW_FORM_addrx2:
    return Fixed(2);
  case DW_FORM_strx3:
  case DW_FORM_addrx3:
    return Fixed(3);
  case DW_FORM_data4:
  case DW_FORM_ref4:
  case DW_FORM_ref_sup4:
  case DW_FORM_strx4:
  case DW_FORM_addrx4:
    return Fixed(4);
  case DW_FORM_data8:
  case DW_FORM_ref8:
  case DW_FORM_ref_sig8:
  case DW_FORM_ref_sup8:
    return Fixed(8);
  case DW_FORM_data16:
    return Fixed(16);
  case DW_FORM_addr:
    return Fixed(Params.AddressSize);
  case DW_FORM_ref_addr:
    return Fixed(Params.Version == 2 ? Params.AddressSize : Params.OffsetSize);
  case DW_FORM_strp:
  case DW_FORM_line_strp:
  case DW_FORM_strp_sup:
  case DW_FORM_sec_offset:
  case DW_FORM_GNU_ref_alt:
  case DW_FORM_GNU_strp_alt:
    return Fixed(Params.OffsetSize);
  case DW_FORM_sdata:
  case DW_FORM_udata:
  case DW_FORM_ref_udata:
  case DW_FORM_strx:
  case DW_FORM_addrx:
  case DW_FORM_loclistx:
  case DW_FORM_rnglistx:
  case DW_FORM_GNU_addr_index:
  case DW_FORM_GNU_str_index:
    return {FormLayout::Leb};
  // The size is that of the offset, which follows the index.
  case DW_FORM_LLVM_addrx_offset:
    return {FormLayout::Leb, 4};
  case DW_FORM_string:
    return {FormLayout::String};
  case DW_FORM_block:
  case DW_FORM_exprloc:
    return {FormLayout::BlockLeb};
  case DW_FORM_block1:
    return {FormLayout::Block1};
  case DW_FORM_block2:
    return {FormLayout::Block2};
  case DW_FORM_block4:
    return {FormLayout::Block4};
  case DW_FORM_indirect:
    return {FormLayout::Indirect};
  default:
    return {FormLayout::Unknown};
  }
}

FormValue readForm(Cursor &In, Form Form, Encoding Params,
                   int64_t ImplicitConst) {
  while (Form == DW_FORM_indirect)
    Form = static_cast<dwarf::Form>(std::min<uint64_t>(In.uleb(), 0xffff));
  FormValue Value;
  Value.Form = Form;
  FormShape Shape = shapeOf(Form, Params);
  switch (Shape.Layout) {
  case FormLayout::Fixed:
    if (Shape.Size == 0)
      Value.Number = Form == DW_FORM_flag_present ? 1 : ImplicitConst;
    else if (Shape.Size <= 8)
      Value.Number = In.sized(Shape.Size);
    else
      Value.Block = In.bytes(Shape.Size);
    break;
  case FormLayout::Leb:
    Value.Number = Form == DW_FORM_sdata ? In.sleb() : In.uleb();
    if (Shape.Size)
      Value.Block = In.bytes(Shape.Size);
    break;
  case FormLayout::String: {
    StringRef Text = In.cstring();
    Value.Block = {Text.bytes_begin(), Text.bytes_end()};
    break;
  }
  case FormLayout::BlockLeb:
    Value.Block = In.bytes(In.uleb());
    break;
  case FormLayout::Block1:
    Value.Block = In.bytes(In.u8());
    break;
  case FormLayout::Block2:
    Value.Block = In.bytes(In.u16());
    break;
  case FormLayout::Block4:
    Value.Block = In.bytes(In.u32());
    break;
  case FormLayout::Indirect:
  case FormLayout::Unknown:
    In.fail();
    break;
  }
  return Value;
}

} // namespace fastindex
