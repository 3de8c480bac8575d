// The DWARF reader, the indexer and the line filter, on bare sections or a
// whole ELF file.

#include "fastindex/dwarf/Binary.h"
#include "fastindex/dwarf/LineFilter.h"
#include "fuzz/Harness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace fastindex;

static Error checkLines(const Binary &File) {
  SmallVector<SectionKind> Kinds{ArrayRef(DieSections)};
  Kinds.push_back(SectionKind::Line);
  Expected<Sections> Data = File.load(Kinds);
  if (!Data)
    return Data.takeError();
  Expected<LineFilter> Lines =
      LineFilter::create(std::move(*Data), /*HasCodeAtZero=*/true);
  if (!Lines)
    return Lines.takeError();
  // The seeds are compiled from standard input.
  std::vector<UnitLines> Found = Lines->search("<stdin>", 3);
  SmallVector<bool, 0> Kept = Lines->mayMatch("<stdin>", 3);
  for (auto [Unit, IsKept] : enumerate(Kept))
    fuzz::require(!Found[Unit].nearest() || IsKept,
                  "a unit with code for the line is kept");
  return Error::success();
}

static Error checkObject(StringRef Content) {
  Expected<Binary> File =
      Binary::parse(MemoryBuffer::getMemBufferCopy(Content, "input"));
  if (!File)
    return File.takeError();
  Expected<Sections> Data =
      File->load(DieSections, File->has(SectionKind::Info, /*Split=*/true));
  if (!Data)
    return Data.takeError();
  fuzz::checkBuild({}, std::move(*Data), std::nullopt);
  return checkLines(*File);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Content = toStringRef(Bytes(Data, Size));
  if (Content.starts_with("\177ELF")) {
    consumeError(checkObject(Content));
    return 0;
  }
  fuzz::Input In({Data, Size});
  fuzz::checkBuild(In.options(), In.sections(/*IsSplit=*/false), std::nullopt);
  return 0;
}
