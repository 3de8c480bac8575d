#include "fastindex/support/WorkerPool.h"
#include "support/Hash.h"
#include "symbolize/CodeMap.h"
#include "symbolize/UnitRecords.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace fastindex::codemap;

namespace fastindex {
namespace {

/// Gives each distinct text a place.
class StringTable {
public:
  uint32_t add(CachedHashStringRef Text) {
    auto [Known, IsNew] = Offsets.try_emplace(Text, Size);
    if (IsNew)
      Size += getULEB128Size(Text.size()) + Text.size() + 1;
    return Known->second;
  }
  ulittle32_t add(StringRef Text) {
    return ulittle32_t(add(CachedHashStringRef(Text, hash64(Text))));
  }

  uint64_t size() const { return Size; }
  /// \p To is zeroed.
  void write(uint8_t *To) const {
    *To = Mended;
    for (const auto &[Text, Offset] : Offsets)
      copy(Text.val(), To + Offset + encodeULEB128(Text.size(), To + Offset));
  }

private:
  DenseMap<CachedHashStringRef, uint32_t> Offsets;
  uint64_t Size = 1;
};

template <class T> uint8_t *put(ArrayRef<T> Items, uint8_t *To) {
  return std::copy_n(reinterpret_cast<const uint8_t *>(Items.data()),
                     Items.size() * sizeof(T), To);
}

Expected<std::vector<UnitRecords>>
readUnits(const DebugInfo &Debug, unsigned Workers, Progress &Meter) {
  std::vector<std::vector<AddressRange>> Owned = Debug.rangesByUnit();
  std::vector<UnitRecords> Units(Owned.size());
  Meter.expect(Units.size());
  if (Error E =
          parallelTry(Units.size(), Workers, [&](size_t I, unsigned) -> Error {
            if (const DwarfUnit *Unit =
                    Owned[I].empty() ? nullptr : Debug.unit(I))
              Units[I] = UnitRecords::of(*Unit, Owned[I]);
            return Meter.advance(1);
          }))
    return E;
  if (std::string Warning = Debug.firstWarning(); !Warning.empty())
    return createStringError(Warning);
  return Units;
}

} // namespace

Expected<OwnedBytes>
writeCodeMap(const DebugInfo &Debug,
             std::optional<ArrayRef<SymbolTable::Symbol>> Symbols,
             unsigned Workers, Progress &Meter) {
  std::vector<UnitRecords> Units;
  if (Error E = readUnits(Debug, Workers, Meter).moveInto(Units))
    return E;
  StringTable Strings;
  std::vector<Chunk> Chunks;
  std::vector<codemap::Symbol> Named;
  size_t NumChunks = 0;
  for (UnitRecords &Unit : Units) {
    NumChunks += Unit.Chunks.size();
    for (auto [At, Text] : Unit.Strings)
      support::endian::write32le(&Unit.Records[At], Strings.add(Text));
  }
  for (const SymbolTable::Symbol &Each :
       Symbols.value_or(ArrayRef<SymbolTable::Symbol>()))
    Named.push_back({ulittle64_t(Each.Address), ulittle64_t(Each.Size),
                     Strings.add(Each.Name), Strings.add(Each.File)});

  uint64_t Size = sizeof(Header) + NumChunks * sizeof(Chunk) +
                  Named.size() * sizeof(codemap::Symbol);
  for (UnitRecords &Unit : Units) {
    for (Chunk Each : Unit.Chunks)
      Chunks.push_back({Each.Address, ulittle32_t(Size), Each.Offset});
    Size += Unit.Records.size();
  }
  std::ranges::sort(Chunks, {},
                    [](const Chunk &Each) -> uint64_t { return Each.Address; });
  Header Head{ulittle32_t(Chunks.size()), ulittle32_t(Named.size()),
              ulittle32_t(Size), ulittle32_t(Symbols.has_value())};
  Size += Strings.size();
  if (Size > UINT32_MAX)
    return createStringError("its code map would be larger than 4 GiB");

  std::shared_ptr<uint8_t> Block;
  if (Error E = allocateBlock(Size).moveInto(Block))
    return E;
  uint8_t *Next = put<codemap::Symbol>(
      Named, put<Chunk>(Chunks, put<Header>(Head, Block.get())));
  for (const UnitRecords &Unit : Units)
    Next = put<uint8_t>(Unit.Records, Next);
  Strings.write(Next);
  return OwnedBytes{{Block.get(), Size}, Block};
}

} // namespace fastindex
