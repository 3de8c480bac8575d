#include "fastindex/lines/Search.h"
#include "fastindex/support/WorkerPool.h"
#include "lines/UnitScopes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace fastindex::lines {
namespace {

/// Smaller tables are read in less time than it takes to wake a worker.
constexpr size_t ParallelFromSize = 256 << 10;

/// What a search knows of one unit.
struct UnitState {
  std::optional<UnitRows> Rows;
  /// A function that many units emit may have rows in all, and LLDB looks for
  /// it in one. Only that unit's hits get a block, or can be dropped.
  struct Candidate {
    std::optional<Hit> Found;
    bool IsAtHome;
  };
  std::vector<Candidate> Candidates;

  /// If it has only a later line: the unit of its first row's function, and the
  /// inlined calls there, which take the place of the candidates.
  std::optional<uint32_t> CallsHome;
  uint64_t CallsAddress = 0;
  std::vector<Hit> Calls;
  /// The units that have this one for their CallsHome.
  std::vector<UnitState *> Visitors;

  std::vector<Visit> ForCalls, ForCandidates;
  /// Of the unit that has its DIEs, if those were read.
  uint64_t DiesSize = 0;
  const UnitTable *SplitFile = nullptr;
};

class Search {
public:
  Search(LineIndex &Index, const Query &Asked, const SearchHost &Host)
      : Index(Index), Asked(Asked), Host(Host), Lines(Index.numTables()),
        Units(Index.file().units().size()) {}

  Expected<Answer> run();

private:
  Error forEach(ArrayRef<uint32_t> Numbers, Error (Search::*Step)(uint32_t));
  Error readIfNamed(uint32_t Table);
  Error openRows(uint32_t Number);
  Error findRows(uint32_t Number);
  Error prepareScopes(ArrayRef<uint32_t> Numbers);
  Expected<std::unique_ptr<UnitDies>> openDies(uint32_t Number);
  Error findScopes(uint32_t Number);
  std::vector<Hit> gatherHits() const;
  std::vector<Visit> cheapVisits() const;
  Expected<Location> locationOf(const Hit &Chosen);
  Expected<uint32_t> homeOf(uint64_t Address) const;

  LineIndex &Index;
  const Query &Asked;
  const SearchHost &Host;
  /// By table; empty unless it may answer.
  std::vector<Bytes> Lines;
  std::vector<UnitState> Units;
};

} // namespace

Error Search::forEach(ArrayRef<uint32_t> Numbers,
                      Error (Search::*Step)(uint32_t)) {
  bool IsSmall =
      Index.file().sections()[SectionKind::Line].size() < ParallelFromSize;
  return parallelTry(
      Numbers.size(), IsSmall ? 1 : threadLimit(),
      [&](size_t I, unsigned) { return (this->*Step)(Numbers[I]); });
}

Expected<uint32_t> Search::homeOf(uint64_t Address) const {
  ArrayRef<Unit> All = Index.file().units();
  std::optional<uint64_t> Offset = Host.UnitAt(Address);
  const Unit *Home = partition_point(All, [&](const Unit &Each) {
    return Each.Section == SectionKind::Info && Each.Offset < Offset;
  });
  if (Home == All.end() || Home->Offset != Offset || Home->isTypeUnit())
    return createStringError("no unit has address 0x" + utohexstr(Address));
  return Home - All.begin();
}

Error Search::readIfNamed(uint32_t Table) {
  Bytes Names, Own;
  if (Error E = Index.names(Table).moveInto(Names))
    return E;
  if (none_of(takeRecords<U32>(Names),
              [Key = nameKey(Asked.File.Name)](uint32_t Each) {
                return Each == Key || Each == AnyName;
              }))
    return Error::success();
  if (Error E = Index.lines(Table).moveInto(Own))
    return E;
  if (UnitRows::mayAnswer(Own, Asked))
    Lines[Table] = Own;
  return Error::success();
}

/// For a unit whose table has not been read, call it on one thread only.
Error Search::openRows(uint32_t Number) {
  if (Units[Number].Rows)
    return Error::success();
  Expected<UnitFiles> Files = UnitFiles::open(Index, Number);
  if (!Files)
    return Files.takeError();
  Bytes Own;
  if (std::optional<uint32_t> Table = Index.root(Number).Table)
    if (Error E = Index.lines(*Table).moveInto(Own))
      return E;
  Units[Number].Rows.emplace(std::move(*Files), Own);
  return Error::success();
}

Error Search::findRows(uint32_t Number) {
  if (Error E = openRows(Number))
    return E;
  UnitState &Own = Units[Number];
  for (uint32_t Row : Own.Rows->find(Asked)) {
    Hit Found = hitOfRow(*Own.Rows, Row);
    Expected<uint32_t> Home = homeOf(Found.Address);
    if (!Home)
      return Home.takeError();
    if (Own.Candidates.empty() && Asked.Rules.FindsCalls &&
        (Found.Line != Asked.Line ||
         (Asked.Column && Found.Column != Asked.Column))) {
      Own.CallsHome = *Home;
      Own.CallsAddress = Found.Address;
    }
    Own.Candidates.push_back({Found, *Home == Number});
  }
  return Error::success();
}

Error Search::prepareScopes(ArrayRef<uint32_t> Numbers) {
  std::vector<Skeleton> Skeletons;
  for (uint32_t Number : Numbers) {
    if (Error E = openRows(Number))
      return E;
    if (const std::optional<SplitRef> &Ref = Index.root(Number).Split)
      Skeletons.push_back({Number, *Ref});
  }
  if (!Skeletons.empty())
    for (auto [Each, File] : zip_equal(Skeletons, Host.OpenSplit(Skeletons))) {
      if (!File)
        return createStringError(Each.Ref.Name + ": LLDB has not opened it");
      Units[Each.UnitNumber].SplitFile = File;
    }
  return Error::success();
}

Expected<std::unique_ptr<UnitDies>> Search::openDies(uint32_t Number) {
  Expected<std::unique_ptr<UnitDies>> Own =
      UnitDies::open(Index.file(), Index.file().units()[Number]);
  const UnitTable *File = Units[Number].SplitFile;
  if (!Own || !File)
    return Own;
  const Unit *Split =
      File->isPackage()
          ? File->findPackagedUnit(Index.root(Number).Split->DwoId)
          : find_if_not(File->units(), std::mem_fn(&Unit::isTypeUnit));
  if (!Split || Split == File->units().end())
    return createStringError(File->sections().Path + ": it lacks a unit");
  return (*Own)->openSplit(*File, *Split, Asked.Rules);
}

Error Search::findScopes(uint32_t Number) {
  UnitState &Own = Units[Number];
  std::unique_ptr<UnitDies> Dies;
  Bytes Functions;
  if (Error E = openDies(Number).moveInto(Dies))
    return E;
  if (Error E = Index.functions(Number, *Dies).moveInto(Functions))
    return E;
  UnitScopes Scopes(Index, Number, *Dies, Functions, *Own.Rows, Asked, Host);
  for (UnitState *Each : Own.Visitors) {
    if (Error E = Scopes.callsAround(Each->CallsAddress).moveInto(Each->Calls))
      return E;
    Each->ForCalls = Scopes.takeVisits();
  }
  for (auto &[Found, IsAtHome] : Own.Candidates)
    if (IsAtHome)
      if (Error E = Scopes.hitAt(Found->Address).moveInto(Found))
        return E;
  Own.ForCandidates = Scopes.takeVisits();
  Own.Rows->shrink();
  const Sections &Data = Dies->reader().file().sections();
  const Unit &Read = Dies->reader().unit();
  Own.DiesSize = Read.size();
  Data.release(Data[Read.Section].slice(Read.Offset, Read.size()));
  return Error::success();
}

std::vector<Hit> Search::gatherHits() const {
  std::vector<Hit> Hits;
  std::set<std::tuple<size_t, uint64_t, decltype(Hit().row())>> Seen;
  auto Add = [&](size_t Owner, const Hit &New) {
    if (!Asked.Rules.DropsEqualHits ||
        Seen.emplace(Owner, New.Block, New.row()).second)
      Hits.push_back(New);
  };
  for (auto [Number, Each] : enumerate(Units)) {
    size_t Before = Hits.size();
    for (const Hit &Call : Each.Calls)
      Add(*Each.CallsHome, Call);
    if (Hits.size() == Before)
      for (const auto &[Found, IsAtHome] : Each.Candidates)
        if (Found)
          Add(Number, *Found);
  }
  return Hits;
}

/// A breakpoint in a source file, or in a header of a small program, stays
/// within these limits, and they cost LLDB some tens of milliseconds at most.
std::vector<Visit> Search::cheapVisits() const {
  constexpr uint64_t MostUnits = 8, MostBytes = 2 << 20, MostVisits = 256;
  std::vector<Visit> Visits;
  uint64_t Count = 0, Size = 0;
  for (const UnitState &Each : Units) {
    Count += Each.DiesSize != 0;
    Size += Each.DiesSize;
    append_range(Visits, Each.ForCalls);
    if (Each.Calls.empty())
      append_range(Visits, Each.ForCandidates);
    if (Count > MostUnits || (Count > 1 && Size > MostBytes) ||
        Visits.size() > MostVisits)
      return {};
  }
  return Visits;
}

Expected<Location> Search::locationOf(const Hit &Chosen) {
  Location Made{Chosen.Address, Chosen.Prologue};
  if (Chosen.Prologue || Chosen.IsTheRowThere || !Asked.Rules.FindsCalls)
    return Made;
  Expected<uint32_t> Home = homeOf(Chosen.Address);
  if (Error E = Home ? openRows(*Home) : Home.takeError())
    return E;
  UnitRows &Rows = *Units[*Home].Rows;
  if (std::optional<uint32_t> There = Rows.rowAt(Chosen.Address, Asked.Rules);
      There && hitOfRow(Rows, *There).row() != Chosen.row())
    Made.Shown = {*Chosen.File, Chosen.Size, Chosen.Line, Chosen.Column};
  return Made;
}

Expected<Answer> Search::run() {
  if (Error E =
          forEach(to_vector(seq<uint32_t>(Lines.size())), &Search::readIfNamed))
    return E;
  auto Numbers = seq<uint32_t>(Units.size());
  auto WithRows = filter_to_vector(Numbers, [&](uint32_t Number) {
    std::optional<uint32_t> Table = Index.root(Number).Table;
    return Table && !Lines[*Table].empty();
  });
  if (!WithRows.empty())
    Host.PrepareAddresses();
  if (Error E = forEach(WithRows, &Search::findRows))
    return E;

  for (UnitState &Each : Units)
    if (Each.CallsHome)
      Units[*Each.CallsHome].Visitors.push_back(&Each);
  auto Homes = filter_to_vector(Numbers, [&](uint32_t Number) {
    return !Units[Number].Visitors.empty() ||
           any_of(Units[Number].Candidates,
                  std::mem_fn(&UnitState::Candidate::IsAtHome));
  });
  if (Error E = prepareScopes(Homes))
    return E;
  if (Error E = forEach(Homes, &Search::findScopes))
    return E;

  std::vector<Hit> Hits = gatherHits();
  Answer Made{.Visits = cheapVisits()};
  for (const Hit &Each : Hits)
    if (!is_contained(Made.Files, *Each.File))
      Made.Files.push_back(*Each.File);
  for (const Hit &Each : chooseHits(std::move(Hits), Asked, Host))
    if (Error E = locationOf(Each).moveInto(Made.Locations.emplace_back()))
      return E;
  return Made;
}

Expected<Answer> search(LineIndex &Index, const Query &Asked,
                        const SearchHost &Host) {
  return Search(Index, Asked, Host).run();
}

} // namespace fastindex::lines
