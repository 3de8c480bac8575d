#include "fastindex/dwarf/NameCoverage.h"
#include "fastindex/dwarf/Cursor.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace fastindex {

Expected<NameCoverage> NameCoverage::of(const Binary &File) {
  Expected<OwnedBytes> Section = File.inflated(".debug_names");
  if (!Section)
    return Section.takeError();
  NameCoverage Covered;
  bool LittleEndian = File.object().isLittleEndian();
  for (Cursor Tables(Section->Data, 0, LittleEndian); !Tables.atEnd();) {
    uint8_t OffsetSize;
    Cursor In(Tables.bytes(Tables.initialLength(OffsetSize)), 0, LittleEndian);
    In.skip(4); // version and padding
    uint64_t Units = In.u32();
    Units += In.u32();
    uint64_t Signatures = In.u32();
    In.skip(12);                   // the sizes of the table itself
    In.skip(alignTo(In.u32(), 4)); // the producer's name
    if (!In.has(Units * OffsetSize + Signatures * 8))
      return createStringError(File.path() + ": .debug_names is damaged");
    while (Units--)
      Covered.Units.push_back(In.sized(OffsetSize));
    while (Signatures--)
      Covered.Signatures.push_back(In.u64());
  }
  for (std::vector<uint64_t> *List : {&Covered.Units, &Covered.Signatures}) {
    sort(*List);
    List->erase(unique(*List), List->end());
  }
  return Covered;
}

} // namespace fastindex
