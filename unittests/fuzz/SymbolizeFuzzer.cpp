// The symbolizer's readers on an ELF file, whose code map must give the same
// answers; or the reader of code maps on any other input.

#include "fastindex/symbolize/Module.h"
#include "fuzz/Harness.h"
#include "symbolize/CodeMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace fastindex;

namespace {

/// The seeds' code lies here.
constexpr uint64_t First = 0x1000, End = 0x1080;

class InMemory : public ByteSource {
public:
  explicit InMemory(Bytes Content) : Data(Content) {}
  uint64_t size() const override { return Data.size(); }
  Error read(uint64_t Offset, MutableArrayRef<uint8_t> Into) const override {
    fuzz::require(Offset <= size() && Into.size() <= size() - Offset,
                  "a read is in bounds");
    copy(Bytes(Data).slice(Offset, Into.size()), Into.begin());
    return Error::success();
  }

private:
  std::vector<uint8_t> Data;
};

auto fieldsOf(const Frame &Of) {
  return std::tuple(Of.Function, Of.File, Of.Line, Of.Column, Of.Discriminator,
                    Of.Approximate, StringRef(Of.Source), Of.StartAddress,
                    Of.StartFile, Of.StartLine);
}

void checkProgram(const Binary &File, const SymbolizeOptions &Options) {
  Module Direct(File, Options), Mapped(File, Options);
  Progress Meter;
  std::optional<OwnedBytes> Map =
      expectedToOptional(Direct.makeCodeMap(1, Meter));
  if (Map)
    cantFail(Mapped.useCodeMap(std::make_unique<InMemory>(Map->Data)));
  for (uint64_t Address = First; Address < End; Address += 3) {
    Direct.locals(Address);
    Direct.data(Address);
    std::vector<Frame> Frames = Direct.code(Address);
    if (Map)
      fuzz::require(std::ranges::equal(Frames, Mapped.code(Address), {},
                                       fieldsOf, fieldsOf) &&
                        Mapped.usesCodeMap(),
                    "the code map has the answer for " + Twine(Address));
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Content = toStringRef(Bytes(Data, Size));
  SymbolizeOptions Options{.Search = {.DebugDirs = {}},
                           .Names = NameStyle(Size % 3),
                           .Paths = PathStyle(Size / 3 % 3),
                           .SkipLineZero = Size % 2 == 0};
  if (Content.starts_with("\177ELF")) {
    if (auto File = expectedToOptional(
            Binary::parse(MemoryBuffer::getMemBufferCopy(Content, "input"))))
      checkProgram(*File, Options);
  } else if (auto Map = expectedToOptional(CodeMap::open(
                 std::make_unique<InMemory>(Bytes(Data, Size))))) {
    for (uint64_t Address = First; Address < End; ++Address)
      consumeError(
          joinErrors((*Map)->chainAt(Address, SIZE_MAX, Options).takeError(),
                     (*Map)->symbolAt(Address).takeError()));
  }
  return 0;
}
