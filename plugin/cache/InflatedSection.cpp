#include "fastindex/cache/InflatedSection.h"
#include "cache/Container.h"
#include "cache/Hasher.h"
#include "fastindex/cache/CachePlace.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include <unistd.h>

using namespace llvm;

namespace fastindex {
namespace {

struct Header {
  std::array<char, 8> Magic = {'F', 'A', 'S', 'T', 'S', 'E', 'C', 'T'};
  Digest Key, Content;
  support::ulittle64_t Size;
};

/// A block is still in the processor's cache when it is checked. One thread
/// reads a part, so that two seldom fault on one huge page.
constexpr uint64_t BlockSize = 256 << 10, PartSize = 4 << 20;
constexpr Container::Format Frame = {sizeof(Header), BlockSize};

/// A section pays off from this share of `cache-min-size`, and would push too
/// much out from this share of `cache-max-size`.
constexpr uint64_t ShareOfMin = 16, ShareOfMax = 2;

/// A cache file that is being read.
struct Reading {
  static std::shared_ptr<Reading> open(StringRef Path, const Digest &Key,
                                       uint64_t Size) {
    auto Copy = expectedToOptional(PartialCopy::of(Path, sizeof(Header)))
                    .value_or(nullptr);
    if (!Copy)
      return nullptr;
    Bytes File = Copy->data();
    auto New = std::make_shared<Reading>();
    auto ReadHeader = [&](Bytes Start) -> Expected<Container::Sizes> {
      const auto &Head = *reinterpret_cast<const Header *>(Start.data());
      if (Head.Magic != Header().Magic || Head.Key != Key || Head.Size != Size)
        return Container::damaged();
      New->Content = Head.Content;
      Container::Sizes Stated;
      for (uint64_t At = 0; At < Size; At += PartSize)
        Stated.Parts.push_back(std::min(PartSize, Size - At));
      return Stated;
    };
    if (errorToBool(Container::open(Frame, File, std::move(Copy), ReadHeader)
                        .moveInto(New->Opened)))
      return nullptr;
    New->Section = File.take_back(Size);
    preferHugePages(New->Section);
    return New;
  }

  /// Waits for a thread that is reading the part.
  bool readPart(size_t Part) const {
    uint64_t Size = Opened.Parts[Part].size();
    for (uint64_t At = 0; At < Size; At += BlockSize)
      if (errorToBool(
              Opened.Storage->verify(Part, At, std::min(BlockSize, Size - At))))
        return false;
    return true;
  }

  /// A part that was being read at a fork stays locked in the child.
  bool isOfThisProcess() const { return Process == getpid(); }

  void readUnclaimed() {
    size_t Parts = Opened.Parts.size();
    if (isOfThisProcess())
      parallelFor(Parts - std::min<size_t>(Next, Parts), [&](size_t) {
        if (size_t Part = Next++; Part < Parts && !readPart(Part))
          Next = Parts;
      });
  }

  bool isWhole() const {
    return isOfThisProcess() &&
           all_of(seq(Opened.Parts.size()),
                  [&](size_t Part) { return readPart(Part); });
  }

  Digest Content;
  Container Opened;
  Bytes Section;
  std::atomic<size_t> Next = 0;
  pid_t Process = getpid();
};

} // namespace

class InflatedSection::Entry : public CachePlace {
public:
  Error open(const Settings &Chosen, const Origin &From, uint64_t Size) {
    Expected<FileIdentity> File = From.Identify();
    if (!File)
      return File.takeError();
    Hasher Recipe{"inflated section"};
    for (uint64_t Value : {File->Size, From.Offset, Size})
      Recipe.number(Value);
    if (Error E = place(Chosen, std::move(*File), Recipe.Data, ".sec"))
      return E;
    Variant = From.Variant;
    for (const std::string &Folder : Folders)
      if (auto Found = Reading::open(pathIn(Folder), Key, Size);
          Found && accept(Folder, Found->Content)) {
        Fresh = std::move(Found);
        break;
      }
    return Error::success();
  }

  Error save(Bytes Section) const {
    Header Head{.Key = Key, .Size = support::ulittle64_t(Section.size())};
    if (Error E = beginSave("the section", Section.size(), /*Shared=*/false)
                      .moveInto(Head.Content))
      return E;
    std::string Prefix = Container::encodePrefix(Frame, &Head, "", Section);
    return finishSave({arrayRefFromStringRef(Prefix), Section}, Head.Content,
                      /*Shared=*/false);
  }
  std::string ownPath() const { return pathIn(Folders[0]); }

  std::shared_ptr<Reading> Fresh;
};

InflatedSection::InflatedSection(CompressedSection Packed, Origin From,
                                 std::shared_ptr<const Settings> Chosen)
    : Packed(Packed), From(std::move(From)), Chosen(std::move(Chosen)) {}

InflatedSection::~InflatedSection() = default;

void InflatedSection::open() {
  if (!Chosen->Cache || size() <= Chosen->CacheMinSize / ShareOfMin)
    return;
  auto New = std::make_shared<Entry>();
  Outcome.NoFileBecause = size() > Chosen->CacheMaxSize / ShareOfMax
                              ? "a section takes over half of cache-max-size"
                              : toString(New->open(*Chosen, From, size()));
  if (Outcome.NoFileBecause.empty())
    Cached = std::move(New);
}

void InflatedSection::help() {
  std::call_once(Opening, [&] { open(); });
  if (Cached && Cached->Fresh)
    Cached->Fresh->readUnclaimed();
  WantsHelp = false;
}

Expected<OwnedBytes> InflatedSection::obtain() {
  help();
  if (Cached && Cached->Fresh && Cached->Fresh->isWhole()) {
    Outcome.WasLoaded = true;
    Outcome.File = Cached->path();
    IsObtained = true;
    return OwnedBytes{Cached->Fresh->Section, Cached->Fresh};
  }
  Expected<OwnedBytes> Content = Packed.inflate();
  if (Content && Cached) {
    Outcome.File = Cached->ownPath();
    Outcome.Write = CacheWrite::start(
        [Cached = Cached, Made = *Content] { return Cached->save(Made.Data); });
  }
  IsObtained = bool(Content);
  return Content;
}

std::optional<CacheOutcome> InflatedSection::outcome() const {
  return IsObtained ? std::optional(Outcome) : std::nullopt;
}

} // namespace fastindex
