#include "cache/CheckedStorage.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace fastindex {

CheckedStorage::CheckedStorage(Bytes File, std::vector<Bytes> InParts,
                               Bytes Checksums, uint64_t BlockSize,
                               std::unique_ptr<IndexStorage> Owner)
    : File(File), Parts(std::move(InParts)), Checksums(Checksums),
      BlockBits(Log2_64(BlockSize)), Owner(std::move(Owner)),
      Checked(Checksums.size() / sizeof(uint64_t)), Reading(Parts.size()) {
  uint64_t Blocks = 0;
  for (Bytes Part : Parts)
    FirstBlock.push_back(
        std::exchange(Blocks, Blocks + divideCeil(Part.size(), BlockSize)));
}

Error CheckedStorage::verify(size_t Part, uint64_t Offset,
                             uint64_t Size) const {
  uint64_t End =
      (Offset + Size + maskTrailingOnes<uint64_t>(BlockBits)) >> BlockBits;
  for (uint64_t Block = Offset >> BlockBits; Block < End; ++Block)
    if (!Checked[FirstBlock[Part] + Block].load(std::memory_order_acquire))
      if (Error E = readBlocks(Part, Block, End))
        return E;
  return Error::success();
}

Error CheckedStorage::checkBlock(uint64_t Block, Bytes Content) const {
  if (hash64(Content) ==
      support::endian::read64le(&Checksums[Block * sizeof(uint64_t)]))
    return Error::success();
  if (Error Cause = checkStillThere())
    return Cause;
  return createStringError("block " + Twine(Block) +
                           " of the cache file is damaged");
}

/// Reads and checks from \p Begin up to the first block that is checked.
Error CheckedStorage::readBlocks(size_t Part, uint64_t Begin,
                                 uint64_t End) const {
  std::lock_guard Lock(Reading[Part]);
  uint64_t First = FirstBlock[Part], Stop = Begin;
  while (Stop < End && !Checked[First + Stop])
    ++Stop;
  auto Blocks = [&](uint64_t From, uint64_t Count) {
    return Parts[Part]
        .drop_front(From << BlockBits)
        .take_front(Count << BlockBits);
  };
  Bytes Run = Blocks(Begin, Stop - Begin);
  if (Error E = Owner->verify(0, Run.data() - File.data(), Run.size()))
    return E;
  for (uint64_t Block = Begin; Block < Stop; ++Block) {
    if (Error E = checkBlock(First + Block, Blocks(Block, 1)))
      return E;
    Checked[First + Block].store(true, std::memory_order_release);
  }
  return Error::success();
}

Expected<std::unique_ptr<PartialCopy>> PartialCopy::of(StringRef Path,
                                                       size_t HeaderSize) {
  auto New = std::make_unique<PartialCopy>();
  New->HeaderSize = HeaderSize;
  if (Error E = FileIdentity::of(Path).moveInto(New->File))
    return E;
  std::error_code Problem;
  New->Room = sys::OwningMemoryBlock(sys::Memory::allocateMappedMemory(
      New->File.Size, nullptr, sys::Memory::MF_READ | sys::Memory::MF_WRITE,
      Problem));
  if (Problem)
    return pathError(Path, Problem);
  return New;
}

static std::atomic<unsigned> NumHeld;

PartialCopy::~PartialCopy() { NumHeld -= Held.has_value(); }

void PartialCopy::holdOpen() {
  constexpr unsigned MaxHeld = 4;
  if (++NumHeld > MaxHeld || !Held.emplace(File.Path, O_RDONLY)) {
    Held.reset();
    --NumHeld;
  }
}

Error PartialCopy::verify(size_t, uint64_t Offset, uint64_t Size) const {
  return Size ? read(Offset, {static_cast<char *>(Room.base()) + Offset, Size})
              : Error::success();
}

Error PartialCopy::checkStillThere() const {
  SmallString<2048> Now;
  Now.resize_for_overwrite(HeaderSize);
  if (Error E = read(0, Now))
    return E;
  return toStringRef(data()).starts_with(Now) ? Error::success() : changed();
}

Error PartialCopy::read(uint64_t Offset, MutableArrayRef<char> Into) const {
  return errorToBool(Held ? Held->read(File.Path, Offset, Into)
                          : File.read(Offset, Into))
             ? changed()
             : Error::success();
}

Error PartialCopy::changed() const {
  return createStringError(sys::fs::exists(File.Path)
                               ? "the cache file was overwritten while in use"
                               : "the cache file was deleted while in use");
}

} // namespace fastindex
