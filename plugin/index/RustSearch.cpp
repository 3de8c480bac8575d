#include "fastindex/index/RustSearch.h"
#include "fastindex/index/RustPath.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace fastindex {

static Error forEachShard(const Index &Names, function_ref<Error(size_t)> Run) {
  return parallelTry(Index::NumShards,
                     Names.numNames() < 50000 ? 1 : threadLimit(),
                     [&](size_t Shard, unsigned) { return Run(Shard); });
}

static Expected<bool> isNamespace(const Index &Names, StringRef Text) {
  Expected<IndexedName> Name = Names.find(Text);
  if (!Name)
    return Name.takeError();
  return (Name->Tables & tableSet(Table::Namespaces)) != 0;
}

Expected<bool> RustSearch::hasImpls(const Index &Names) {
  return isNamespace(Names, "{impl#0}");
}

static constexpr TableSet Functions =
    tableSet(Table::Basenames, Table::Methods);

Error RustSearch::listGenerics() {
  std::vector<std::vector<Generic>> ByShard(Index::NumShards);
  if (Error E = forEachShard(Names, [&](size_t Shard) {
        return Names.forEachName(
            Shard, Functions, "", [&](const IndexedName &Name) {
              if (Name.Text.ends_with(">"))
                ByShard[Shard].push_back(
                    {Names.keyOf(Name.Text.split('<').first),
                     Name.Text.data()});
              return Error::success();
            });
      }))
    return E;
  Generics = std::move(ByShard);
  return Error::success();
}

Error RustSearch::addInstances(StringRef Base, std::vector<StringRef> &Texts) {
  auto Add = [&](StringRef Text) {
    if (Text.ends_with(">") && Text.split('<').first == Base)
      Texts.push_back(Text);
  };
  if (Names.listsInstances())
    return Names.forEachInstance(Base, [&](const IndexedName &Name) {
      if (Name.Tables & Functions)
        Add(Name.Text);
      return Error::success();
    });
  if (Generics.empty())
    if (Error E = listGenerics())
      return E;
  uint32_t Key = Names.keyOf(Base);
  for (ArrayRef<Generic> Shard : Generics)
    for (const Generic &Each : Shard)
      if (Each.Key == Key)
        Add(Each.Name);
  return Error::success();
}

/// \p Base and then its instances, sorted, so that the order of the results
/// does not depend on hashes.
Expected<std::vector<IndexedName>> RustSearch::namesFor(StringRef Base) {
  std::vector<StringRef> Texts = {Base};
  if (Error E = addInstances(Base, Texts))
    return E;
  sort(Texts);
  Texts.erase(unique(Texts), Texts.end());
  std::vector<IndexedName> Found;
  for (StringRef Text : Texts)
    if (Error E = Names.find(Text).moveInto(Found.emplace_back()))
      return E;
  return Found;
}

/// The legacy mangling calls a trait's default method `Trait::f` for every
/// type. The DIE has the type as its first argument, and lies in a namespace.
static Error addSelf(const Index &Names, const RustPath &Die, RustPath &Path) {
  ArrayRef<StringRef> Scope = ArrayRef(Path.Names).drop_back();
  if (!Path.Owners.empty() || Die.Arguments.empty() || Scope.empty() ||
      Scope.back().empty() || !isUpper(Scope.back().front()))
    return Error::success();
  Expected<bool> IsTrait = isNamespace(Names, Scope.back());
  if (!IsTrait || !*IsTrait)
    return IsTrait.takeError();
  Path.Owners = {Die.Arguments.front(), {.Names = RustPath::Segments(Scope)}};
  Path.Names = Die.Names;
  return Error::success();
}

static Expected<bool> isMeant(const Index &Names, const RustPath &Typed,
                              const RustPath &Die, Table In,
                              StringRef Linkage) {
  std::optional<std::string> Text = demangleRust(Linkage);
  if (!Text)
    return false;
  RustPath Path = RustPath::parse(*Text);
  if (Path.Names.size() > 1 && Path.Names.back().starts_with("{shim"))
    Path.Names.pop_back();
  // The legacy mangling does not number closures.
  if (Path.Names.back() == "{{closure}}")
    Path.Names.back() = Die.Names.back();
  if (In == Table::Basenames)
    if (Error E = addSelf(Names, Die, Path))
      return E;
  // The DIE has the true arguments, but not those of a trait.
  if (Path.isMeantBy(Typed))
    return true;
  Path.Arguments = Die.Arguments;
  return Path.isMeantBy(Typed);
}

Expected<std::vector<IndexedName>> RustSearch::find(StringRef Text) {
  RustPath Typed = RustPath::parse(Text);
  Expected<std::vector<IndexedName>> Candidates = namesFor(Typed.Names.back());
  if (!Candidates)
    return Candidates.takeError();
  std::vector<IndexedName> Found;
  if (Typed.Names.size() > 1 &&
      Candidates->front().Tables & tableSet(Table::Fullnames))
    Found.push_back(Candidates->front());
  for (const IndexedName &Name : *Candidates) {
    RustPath Die = RustPath::parse(Name.Text);
    for (Table In : {Table::Basenames, Table::Methods}) {
      SetVector<uint64_t> Keys;
      if (Error E = Names.forEachRow(
              Name, In, [&](const Row &Each) { Keys.insert(Each.Key); }))
        return E;
      auto Consider = [&](const IndexedName &Linkage) {
        Expected<bool> Meant = isMeant(Names, Typed, Die, In, Linkage.Text);
        if (Meant && *Meant)
          Found.push_back(Linkage);
        return Meant.takeError();
      };
      for (uint32_t Key : Keys)
        if (Error E = Names.forEachNameWithHash(Key, Consider))
          return E;
    }
  }
  return Found;
}

Expected<std::vector<std::string>> RustSearch::complete(StringRef Text) const {
  RustPath Typed = RustPath::parse(Text);
  // Both manglings spell out the names, but for v0's primitive types.
  StringRef Literal = Typed.Names.back();
  if (size_t Count = Typed.Names.size(); Count > 1 && Literal.size() < 3)
    Literal = Typed.Names[Count - 2];
  std::vector<StringSet<>> ByShard(Index::NumShards);
  if (Error E = forEachShard(Names, [&](size_t Shard) {
        return Names.forEachName(
            Shard, tableSet(Table::Fullnames), Literal,
            [&](const IndexedName &Name) {
              if (std::optional<std::string> Path = demangleRust(Name.Text))
                ByShard[Shard].insert_range(
                    RustPath::parse(*Path).completions(Typed));
              return Error::success();
            });
      }))
    return E;
  std::vector<std::string> All;
  for (const StringSet<> &Shard : ByShard)
    for (StringRef Ending : Shard.keys())
      All.push_back((Text + Ending).str());
  sort(All);
  All.erase(unique(All), All.end());
  return All;
}

} // namespace fastindex
