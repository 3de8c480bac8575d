#include "fastindex/index/IndexBuilder.h"
#include "fastindex/support/WorkerPool.h"
#include "index/LateText.h"
#include "index/ShardWriter.h"
#include "index/scan/UnitScanner.h"

using namespace llvm;

namespace fastindex {
namespace {

/// Small units are scanned in runs of about this size, so that what a chunk
/// costs in every shard does not count.
constexpr uint64_t JobSize = 1 << 20;

struct PlacedUnit {
  const Unit *U;
  Placement Where;
};

struct Skeleton {
  const Unit *U;
  SplitRef Ref;
  uint64_t Language;
  /// A `-gmodules` unit, which stands for itself if its file is not found.
  bool IsModule;
  bool Found = false;
};

struct BuiltStorage : IndexStorage {
  std::vector<Arena> Memory;
};

Expected<bool> holdsModule(const UnitReader &Reader) {
  bool IsModule = false;
  if (Reader.unit().Type != dw::DW_UT_skeleton)
    if (Error E = Reader.walk([&](uint64_t, const Abbrev &Kind, size_t Depth) {
          IsModule = Depth == 1 && Kind.Tag == dw::DW_TAG_module;
          return Depth == 0;
        }))
      return E;
  return IsModule;
}

} // namespace

struct IndexBuilder::State {
  BuildOptions Options;
  Progress &Meter;
  std::vector<std::unique_ptr<UnitScanner>> Scanners{threadLimit()};
  std::optional<ScannedFile> Main, Package;
  size_t NumUnits = 0;
  std::mutex SkeletonMutex;
  std::vector<Skeleton> Skeletons;
  std::vector<SplitRef> Refs;

  UnitScanner &scanner(unsigned Worker) {
    if (!Scanners[Worker])
      Scanners[Worker] = std::make_unique<UnitScanner>(Options.HashMask, Meter);
    return *Scanners[Worker];
  }

  uint32_t indexOf(const Skeleton &S) const {
    return Main->dwarf().indexOf(*S.U);
  }

  Error open(std::optional<ScannedFile> &File, Sections Data) const {
    Expected<std::unique_ptr<UnitTable>> Opened =
        UnitTable::create(std::move(Data));
    if (!Opened)
      return Opened.takeError();
    File.emplace(std::move(*Opened), Options.Lldb);
    return File->leaveNamesInPlace();
  }

  Error noteSkeleton(const UnitReader &Reader) {
    Skeleton New{&Reader.unit(), {}, Reader.language(), false};
    if (Error E = Reader.splitRef().moveInto(New.Ref))
      return E;
    if (Error E = holdsModule(Reader).moveInto(New.IsModule))
      return E;
    if (indexOf(New) >= DieRef::PackageFile)
      return Reader.error(New.U->Offset, "more units than LLDB can number");
    std::lock_guard Lock(SkeletonMutex);
    Skeletons.push_back(std::move(New));
    return Meter.advance(Reader.unit().size());
  }

  /// Scans a run of units into one chunk. A skeleton breaks the run, because
  /// rows of its own may later have to go between its neighbours'.
  Error scanRun(UnitScanner &Scanner, ScannedFile &File,
                ArrayRef<PlacedUnit> Run) {
    for (const auto &[U, Where] : Run) {
      Expected<UnitReader> Reader = Scanner.open(File, *U);
      if (!Reader)
        return Reader.takeError();
      bool IsSkeleton = !Where.File && !Where.Language && Reader->dwoId();
      if (Error E = IsSkeleton
                        ? joinErrors(Scanner.flush(), noteSkeleton(*Reader))
                        : Scanner.scan(File, *Reader, Where))
        return E;
    }
    return Scanner.flush();
  }

  /// Scans units, given in file order, in parallel and largest run first.
  Error scanUnits(ScannedFile &File, ArrayRef<PlacedUnit> Units) {
    // A job maps its pages before it opens a unit.
    for (const PlacedUnit &Each : Units)
      if (Error E = UnitReader::checkSize(File.dwarf(), *Each.U))
        return E;
    std::vector<std::pair<uint64_t, ArrayRef<PlacedUnit>>> Jobs;
    uint64_t Total = 0;
    while (!Units.empty()) {
      uint64_t Size = 0;
      size_t Count = 0;
      while (Count < Units.size() && Size < JobSize &&
             Units[Count].U->Section == Units[0].U->Section)
        Size += Units[Count++].U->size();
      Jobs.emplace_back(Size, Units.take_front(Count));
      Units = Units.drop_front(Count);
      Meter.expect(Size);
      Total += Size;
    }
    sort(Jobs, [](auto &A, auto &B) { return A.first > B.first; });
    const Sections &Data = File.dwarf().sections();
    mapFilePages(Data[SectionKind::StrOffsets].take_front(Total / 4));
    return parallelTry(Jobs.size(), Scanners.size(),
                       [&](size_t I, unsigned Worker) {
                         ArrayRef<PlacedUnit> Run = Jobs[I].second;
                         const Unit &First = *Run.front().U;
                         Bytes Content = Data[First.Section].slice(
                             First.Offset, Run.back().U->End - First.Offset);
                         mapFilePages(Content);
                         Error E = scanRun(scanner(Worker), File, Run);
                         Data.release(Content);
                         return E;
                       });
  }

  Error scanPackage(const SplitFiles &Files) {
    Expected<Sections> Data = Files.LoadPackage();
    if (!Data)
      return Data.takeError();
    if (Error E = open(Package, std::move(*Data)))
      return E;
    const UnitTable &File = Package->dwarf();
    // Of skeletons with the same id, the first gets the unit.
    std::vector<const Skeleton *> SkeletonOf(File.units().size());
    for (Skeleton &S : Skeletons) {
      const Unit *U =
          S.Ref.HasName ? File.findPackagedUnit(S.Ref.DwoId) : nullptr;
      S.Found = U;
      if (U && !SkeletonOf[File.indexOf(*U)])
        SkeletonOf[File.indexOf(*U)] = &S;
    }
    std::vector<PlacedUnit> Units;
    for (auto [U, S] : zip(File.units(), SkeletonOf))
      if (S)
        Units.push_back({&U, {DieRef::PackageFile, indexOf(*S), S->Language}});
      else if (U.isTypeUnit() &&
               !binary_search(Options.SkipSignatures, U.Signature.value_or(0)))
        Units.push_back(
            {&U, {DieRef::PackageFile, Row::NoSkeleton, std::nullopt}});
    return scanUnits(*Package, Units);
  }

  Error scanDwo(UnitScanner &Scanner, Skeleton &S, StringRef Path) {
    std::unique_ptr<UnitTable> Opened;
    std::optional<uint64_t> Id;
    if (Error E = openDwo(Path).moveInto(Opened))
      return E;
    if (Error E = readDwoId(*Opened).moveInto(Id))
      return E;
    S.Found = Id == S.Ref.DwoId;
    if (!S.Found)
      return Error::success();
    ScannedFile File(std::move(Opened), Options.Lldb);
    std::vector<PlacedUnit> Units;
    for (const Unit &U : File.dwarf().units()) {
      Units.push_back({&U, {indexOf(S), indexOf(S), S.Language}});
      Meter.expect(U.size());
    }
    return scanRun(Scanner, File, Units);
  }

  Error scanDwos(ArrayRef<std::string> Paths) {
    // Their sizes are unknown until they are open, so each counts for one job.
    Meter.expect(Paths.size() * JobSize);
    return parallelTry(
        Paths.size(), Scanners.size(), [&](size_t I, unsigned Worker) {
          if (!Paths[I].empty())
            if (Error E = scanDwo(scanner(Worker), Skeletons[I], Paths[I]))
              return E;
          return Meter.advance(JobSize);
        });
  }

  /// Orders the chunks, and gives each its position.
  ScanResult collect() const {
    ScanResult Scan;
    for (const std::unique_ptr<UnitScanner> &Scanner : Scanners) {
      if (!Scanner)
        continue;
      Scan.HasRust |= Scanner->sawRust();
      for (Chunk &Rows : Scanner->chunks())
        Scan.Chunks.push_back({&Rows, 0});
    }
    sort(Scan.Chunks, [](const PlacedChunk &A, const PlacedChunk &B) {
      return A.Rows->Spans[0].Ref < B.Rows->Spans[0].Ref;
    });
    uint64_t Position = 0;
    for (PlacedChunk &Placed : Scan.Chunks)
      Placed.Position = std::exchange(Position, Position + Placed.Rows->Size);
    Scan.PositionSize = Position > UINT32_MAX ? 8 : 4;
    return Scan;
  }

  template <class Visitor>
  void forEachScanner(unsigned Workers, Visitor Visit) {
    parallelFor(Scanners.size(), Workers, [&](size_t I, unsigned) {
      if (Scanners[I])
        Visit(Scanners[I]);
    });
  }

  /// Reads and numbers all names, and gives them to the rows.
  Error nameRows(ScanResult &Scan, unsigned Workers) {
    ShardCounts Next = {};
    for (std::optional<ScannedFile> *File : {&Main, &Package}) {
      if (!*File)
        continue;
      Scan.InSections.push_back((*File)->names());
      if (Error E = Scan.InSections.back()->hash(Options.HashMask,
                                                 maxTextFor((*File)->size()),
                                                 Next, Workers, Meter))
        return E;
    }
    for (const std::unique_ptr<UnitScanner> &Scanner : Scanners) {
      if (!Scanner)
        continue;
      Scan.Copied.push_back(&Scanner->names());
      if (Error E = Scanner->names().seal(Next))
        return E;
    }
    std::vector<ChunkSorter> Sorters(Workers);
    if (Error E = parallelTry(
            Scan.Chunks.size(), Workers, [&](size_t I, unsigned Worker) {
              Sorters[Worker].sort(*Scan.Chunks[I].Rows, Options.HashMask);
              return Meter.advance(0);
            }))
      return E;
    for (SectionNames *Names : Scan.InSections)
      Names->seal();
    forEachScanner(Workers, [](auto &Scanner) { Scanner->dropStrings(); });
    return Error::success();
  }
};

IndexBuilder::IndexBuilder(BuildOptions Options, Progress &Meter)
    : Build(new State{std::move(Options), Meter}) {}

IndexBuilder::~IndexBuilder() = default;

size_t IndexBuilder::numUnits() const { return Build->NumUnits; }

ArrayRef<SplitRef> IndexBuilder::splitRefs() const { return Build->Refs; }

Error IndexBuilder::scanMainFile(Sections Data) {
  if (Error E = Build->open(Build->Main, std::move(Data)))
    return E;
  std::vector<PlacedUnit> Units;
  for (const Unit &U : Build->Main->dwarf().units())
    if (!binary_search(Build->Options.SkipUnits, U.Offset))
      Units.push_back({&U, {}});
  Build->NumUnits = Units.size();
  if (Error E = Build->scanUnits(*Build->Main, Units))
    return E;
  sort(Build->Skeletons, [](auto &A, auto &B) { return A.U < B.U; });
  for (const Skeleton &S : Build->Skeletons)
    Build->Refs.push_back(S.Ref);
  return Error::success();
}

Error IndexBuilder::scanSplitFiles(const SplitFiles &Files) {
  assert(Files.LoadPackage || Files.DwoPaths.size() == Build->Refs.size());
  if (Error E = Files.LoadPackage ? Build->scanPackage(Files)
                                  : Build->scanDwos(Files.DwoPaths))
    return E;
  for (const Skeleton &S : Build->Skeletons)
    if (S.IsModule && !S.Found)
      if (Error E = Build->scanUnits(
              *Build->Main,
              PlacedUnit{S.U, {std::nullopt, Row::NoSkeleton, S.Language}}))
        return E;
  return Error::success();
}

Expected<std::shared_ptr<const Index>> IndexBuilder::finish() {
  ScanResult Scan = Build->collect();
  uint64_t NumScanned = 0, NumRows = 0;
  for (const PlacedChunk &Placed : Scan.Chunks)
    NumScanned += Placed.Rows->NumScanned;
  // Waking a thread costs more than a small module's shards do.
  unsigned Workers = NumScanned < 20000 ? 1 : Build->Scanners.size();
  Build->forEachScanner(Workers, [](auto &Scanner) { Scanner->seal(); });
  if (Error E = Build->nameRows(Scan, Workers))
    return E;
  for (const PlacedChunk &Placed : Scan.Chunks)
    NumRows += Placed.Rows->ShardStart.back();

  uint64_t TextSize = 0;
  for (const SectionNames *Names : Scan.InSections)
    TextSize += Names->textSize();
  std::optional<LateText> Late;
  if (LateText::isWorthIt(TextSize, NumRows))
    Late.emplace();
  auto Whole = std::make_unique<BuiltStorage>();
  Whole->Memory.resize(Workers);
  std::array<uint8_t *, Index::NumParts> Starts;
  auto AllocatorOf = [&](size_t Part, unsigned Worker) {
    return [&, Part, Worker](size_t Size) -> Expected<uint8_t *> {
      if (Error E = (Late ? Late->allocate(Part, Size)
                          : Whole->Memory[Worker].allocate(Size))
                        .moveInto(Starts[Part]))
        return E;
      return Starts[Part];
    };
  };
  std::vector<ShardWriter> Writers(Workers);
  std::vector<Bytes> Parts(Index::NumParts);
  if (Error E = parallelTry(
          Index::NumShards, Workers, [&](size_t Shard, unsigned Worker) {
            if (Error E = Build->Meter.advance(0))
              return E;
            return Writers[Worker]
                .write(Scan, Shard, AllocatorOf(Shard, Worker))
                .moveInto(Parts[Shard]);
          }))
    return E;

  if (Error E = writeDirectory(Scan, NumRows, Writers, Build->Options.HashMask,
                               AllocatorOf(format::DirectoryPart, 0))
                    .moveInto(Parts[format::DirectoryPart]))
    return E;
  // Giving memory back is slow enough to count in the serial share.
  Build->forEachScanner(Workers, [](auto &Scanner) { Scanner.reset(); });
  std::vector<SectionNames> Names;
  for (SectionNames *Each : Scan.InSections) {
    if (Late)
      Names.push_back(std::move(*Each));
    else
      Each->copyText(Starts, Workers);
  }
  for (const std::optional<ScannedFile> *File : {&Build->Main, &Build->Package})
    if (*File)
      for (SectionKind Kind : DieSections)
        (*File)->dwarf().sections().release((*File)->dwarf().sections()[Kind]);
  if (Late)
    return Index::create(
        std::move(Parts),
        std::move(*Late).start(std::move(Names), Build->Options.OnLateWork));
  return Index::create(std::move(Parts), std::move(Whole));
}

} // namespace fastindex
