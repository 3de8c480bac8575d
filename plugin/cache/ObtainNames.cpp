#include "fastindex/cache/ObtainNames.h"
#include "cache/SideFile.h"
#include "support/Chunks.h"
#include "support/Hash.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace fastindex::symbols;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

namespace fastindex {

/// Raise it with any change that can give a name other parts.
static constexpr uint64_t Revision = 1;
/// A byte of a mangled name takes about as long as this many of DWARF.
static constexpr uint64_t CostOfByte = 8;

/// Only the names count, so the file still serves a program that was rebuilt
/// with other code in the same functions.
static Digest keyOf(ArrayRef<Name> Names, const Demangler &With) {
  Chunks Runs(Names.size());
  std::vector<Digest> Digests(Runs.count());
  parallelFor(Runs.count(), [&](size_t Run) {
    std::vector<ulittle64_t> Words;
    Words.reserve(Chunks::Size);
    for (size_t I : Runs[Run])
      Words.emplace_back(Names[I].Hash +
                         (unsigned(Names[I].Mangling) << 1 | Names[I].IsCode));
    Digests[Run] = hash128Of(Words);
  });
  Digests.push_back(
      hash128Of(std::vector{ulittle64_t(Revision), ulittle64_t(With.Major)}));
  return hash128Of(Digests);
}

/// The counts and the end of the last text give the size; see NameParts.
static bool hasStatedSize(const SideFile::Unread &Content, size_t Names) {
  auto Word = [&](uint64_t Number) -> uint64_t {
    return Content.at<ulittle32_t>(Number * sizeof(uint32_t))
        .value_or(ulittle32_t(0));
  };
  uint64_t Texts = Word(1), Words = 2 + Names + Texts;
  return Texts <= Names && Content.size() == Words * sizeof(uint32_t) +
                                                 (Texts ? Word(Words - 1) : 0);
}

bool areWorthCaching(ArrayRef<Name> Names, const Settings &Chosen) {
  uint64_t MangledBytes = 0;
  for (const Name &Each : Names)
    MangledBytes += Each.Mangling == Scheme::Plain ? 0 : Each.Size;
  return MangledBytes && MangledBytes * CostOfByte >= Chosen.CacheMinSize;
}

Expected<NameParts> obtainNameParts(StringRef Program, ArrayRef<Name> Names,
                                    const Demangler &With,
                                    const Settings &Chosen, bool Shared,
                                    CacheOutcome &Outcome) {
  if (!Chosen.Cache || !areWorthCaching(Names, Chosen)) {
    Outcome.NoFileBecause =
        Chosen.Cache ? "below cache-min-size" : "the cache is off";
    return NameParts::split(Names, With);
  }

  SideFile File(Chosen, ".sym", keyOf(Names, With), Shared);
  std::optional<NameParts> Loaded;
  auto Accept = [&](OwnedBytes Content) {
    Loaded =
        expectedToOptional(NameParts::decode(std::move(Content), Names.size()));
    return Loaded.has_value();
  };
  auto Fits = [&](const SideFile::Unread &Content) {
    return hasStatedSize(Content, Names.size());
  };
  if (File.load(Fits, Accept, Outcome))
    return *Loaded;
  Expected<NameParts> Parts = NameParts::split(Names, With);
  if (Parts)
    File.save(Parts->encoded(), {Program.str(), With.Major}, Outcome);
  return Parts;
}

} // namespace fastindex
