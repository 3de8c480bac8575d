#include "fastindex/symbolize/XRayMap.h"
#include "fastindex/dwarf/Addr.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace fastindex {

Expected<std::vector<uint64_t>> readXRayMap(const Binary &Program) {
  constexpr StringLiteral Name = "xray_instr_map";
  const object::ObjectFile &Object = Program.object();
  auto Refuse = [&](const Twine &Problem) {
    return createStringError(Program.path() + ": " + Problem);
  };
  auto Section = find_if(Object.sections(), [&](object::SectionRef Each) {
    return expectedToOptional(Each.getName()) == Name;
  });
  Bytes Sleds = Program.section(Name);
  if (Sleds.empty())
    return Refuse("no XRay map; build with -fxray-instrument");
  if (Object.isRelocatableObject())
    return Refuse("XRay ids are given out when an object file is linked");

  // A sled has four words: its address, its function's, then flags.
  uint64_t Word = Object.getBytesInAddress() == 8 ? 8 : 4;
  if (Sleds.size() % (4 * Word))
    return Refuse("the XRay map is cut short");
  std::vector<uint64_t> Functions;
  for (uint64_t Field = Word; Field < Sleds.size(); Field += 4 * Word) {
    Cursor In(Sleds, Field, Object.isLittleEndian());
    uint64_t Function = In.sized(Word);
    In.skip(2);
    // From version 2 on, an address counts from where it is stored.
    if (In.u8() >= 2)
      Function = (Function + Section->getAddress() + Field) & tombstone(Word);
    if (Functions.empty() || Functions.back() != Function)
      Functions.push_back(Function);
  }
  return Functions;
}

} // namespace fastindex
