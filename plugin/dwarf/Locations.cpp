#include "fastindex/dwarf/Locations.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

bool readLocations(const ListSection &Lists, const FormValue &Value,
                   bool IsSplit, SmallVectorImpl<Bytes> &Out) {
  Cursor In = Lists.open(Value);
  unsigned Size = Lists.Params.AddressSize;
  bool Old = Lists.Params.Version < 5;
  while (Old && !IsSplit) {
    uint64_t Low = In.sized(Size), High = In.sized(Size);
    if (In.failed() || (Low == 0 && High == 0))
      return !In.failed();
    if (Low != tombstone(Size))
      Out.push_back(In.bytes(In.u16()));
  }
  // Split DWARF 4 has the entries of DWARF 5, with lengths of a fixed size.
  while (true) {
    switch (In.u8()) {
    case DW_LLE_end_of_list:
      return !In.failed();
    case DW_LLE_base_addressx:
      In.uleb();
      continue;
    case DW_LLE_base_address:
      In.skip(Size);
      continue;
    case DW_LLE_startx_length:
      In.uleb();
      Old ? In.u32() : In.uleb();
      break;
    case DW_LLE_startx_endx:
    case DW_LLE_offset_pair:
      In.uleb();
      In.uleb();
      break;
    case DW_LLE_start_end:
      In.skip(Size);
      In.skip(Size);
      break;
    case DW_LLE_start_length:
      In.skip(Size);
      In.uleb();
      break;
    case DW_LLE_default_location:
      break;
    default:
      return false;
    }
    Out.push_back(In.bytes(Old ? In.u16() : In.uleb()));
  }
}

} // namespace fastindex
