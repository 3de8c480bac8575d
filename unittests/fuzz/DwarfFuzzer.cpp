// The DWARF reader, the indexer, the line filter and the line index, on bare
// sections or a whole ELF file.

#include "fastindex/dwarf/Binary.h"
#include "fastindex/dwarf/LineFilter.h"
#include "fastindex/lines/LineIndex.h"
#include "fastindex/lines/Search.h"
#include "fuzz/Harness.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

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

/// The addresses for some lines, by the rules of the oldest and newest LLDB.
static std::vector<uint64_t> searchLines(lines::LineIndex &Index) {
  auto UnitAt = [&](uint64_t Address) {
    ArrayRef<Unit> Units = Index.file().units();
    return std::optional(Units[Address % 7 ? 0 : Units.size() - 1].Offset);
  };
  auto Sort = [](MutableArrayRef<lines::SortItem> Items) {
    std::ranges::sort(Items, {}, &lines::SortItem::Key);
  };
  auto OpenNone = [](ArrayRef<lines::Skeleton> Wanted) {
    return std::vector<const UnitTable *>(Wanted.size());
  };
  std::vector<uint64_t> Addresses;
  for (uint32_t Line = 1; Line <= 6; ++Line) {
    lines::Query Asked{.File = {"", "<stdin>"},
                       .Line = Line,
                       .Column = uint16_t(Line == 5 ? 9 : 0),
                       .Rules =
                           lines::SearchRules::forLldb(Line % 2 ? 23 : 18)};
    if (auto Found = expectedToOptional(
            lines::search(Index, Asked, {[] {}, UnitAt, Sort, OpenNone})))
      for (const lines::Location &Each : Found->Locations)
        Addresses.push_back(Each.Address + Each.Prologue);
  }
  return Addresses;
}

static Error checkLineIndex(const Binary &File, size_t Chance) {
  Expected<Sections> Data = File.load(lines::LineIndex::Needed);
  if (!Data)
    return Data.takeError();
  auto Built = lines::LineIndex::create(*Data, 0, nullptr);
  if (!Built)
    return Built.takeError();
  std::vector<uint64_t> First = searchLines(**Built);
  std::vector<uint8_t> Stored = cantFail((*Built)->encoder()());
  auto Reload = [&] {
    return searchLines(*cantFail(lines::LineIndex::create(
        *Data, 0, [&](uint64_t Offset, uint64_t Size) -> std::optional<Bytes> {
          if (Offset + Size > Stored.size())
            return std::nullopt;
          return Bytes(Stored).slice(Offset, Size);
        })));
  };
  fuzz::require(Reload() == First, "a stored line index answers alike");
  // As in a file whose checksums were made to fit.
  Stored[Chance % Stored.size()] ^= Chance >> 24 | 1;
  Reload();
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
  return joinErrors(checkLines(*File),
                    checkLineIndex(*File, xxh3_64bits(Content)));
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
