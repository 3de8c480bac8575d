#ifndef FASTINDEX_DWARF_FORM_H
#define FASTINDEX_DWARF_FORM_H

#include "fastindex/dwarf/Cursor.h"
#include "llvm/BinaryFormat/Dwarf.h"

namespace fastindex {

namespace dw = llvm::dwarf;

/// What the sizes of a unit's forms depend on.
struct Encoding {
  uint16_t Version = 5;
  uint8_t AddressSize = 8;
  uint8_t OffsetSize = 4;

  bool operator==(const Encoding &) const = default;
};

/// How a form's size is found.
enum class FormLayout : uint8_t {
  Fixed,
  BlockLeb,
  Leb,
  String,
  Block1,
  Block2,
  Block4,
  Indirect,
  Unknown,
};

struct FormShape {
  FormLayout Layout;
  /// For a fixed layout.
  uint8_t Size = 0;
};

FormShape shapeOf(dw::Form Form, Encoding Params);

struct FormValue {
  /// Never `DW_FORM_indirect`.
  dw::Form Form = dw::Form(0);
  /// The constant, offset, index or address, before any base is added.
  uint64_t Number = 0;
  /// A block, 16 bytes of data, or an inline string without its NUL.
  Bytes Block;
};

/// Fails the cursor on an unknown form.
FormValue readForm(Cursor &In, dw::Form Form, Encoding Params,
                   int64_t ImplicitConst = 0);

} // namespace fastindex

#endif
