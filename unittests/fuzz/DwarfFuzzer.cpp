// The DWARF reader and the indexer, on bare sections or a whole ELF file.

#include "fastindex/dwarf/Binary.h"
#include "fuzz/Harness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace fastindex;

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
  return Error::success();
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
