#include "fastindex/symbols/NameParts.h"
#include "fastindex/support/Text.h"
#include "support/Chunks.h"
#include "support/Hash.h"
#include "symbols/NameSplitter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using llvm::support::ulittle32_t;

namespace fastindex::symbols {
namespace {

using Role = NameParts::Role;
constexpr size_t HeaderWords = 2;

/// The parts of one chunk of names. Its texts are numbered from zero.
struct Piece {
  struct Item {
    Role Is;
    uint32_t Text;
    uint64_t Scope;
  };

  std::vector<Item> Items;
  std::vector<uint32_t> Ends;
  std::string Texts;
  /// The scopes in which it has a constructor or destructor.
  std::vector<uint64_t> Classes;
  size_t FirstText = 0, FirstByte = 0;
};

/// DenseMap keeps the two highest keys for itself.
uint64_t keyOf(StringRef Text) { return hash64(Text) >> 1; }

Error splitChunk(ArrayRef<Name> Names, NameSplitter &Splitter, Piece &Into) {
  DenseMap<uint64_t, uint32_t> Numbers(Names.size() / 4);
  Into.Items.reserve(Names.size());
  std::string Copy;
  for (Name Each : Names) {
    // The parts are cached under the names' hashes, and a mapped file can
    // change at any moment. So only a copy that has the hash is read.
    if (Each.Data) {
      Each.Data = Copy.assign(Each.Data, Each.Size).c_str();
      if (hash64(Copy) != Each.Hash ||
          Each.text().contains('@') != Each.IsVersioned)
        return createStringError("the file changed while it was read");
    }
    std::optional<NameSplitter::Result> Parts = Splitter.split(Each);
    if (!Parts)
      return createStringError("LLDB has rules of its own for the name '" +
                               printable(Each.text().take_front(80)) + "'");
    Piece::Item &New = Into.Items.emplace_back(Piece::Item{Parts->Is});
    if (Parts->Is < Role::Demangled)
      continue;
    auto [Known, IsNew] =
        Numbers.try_emplace(keyOf(Parts->Text), Into.Ends.size());
    if (IsNew) {
      Into.Texts += Parts->Text;
      Into.Ends.push_back(Into.Texts.size());
    }
    New.Text = Known->second;
    New.Scope = Parts->Scope >> 1;
    if (Parts->Is == Role::Method)
      Into.Classes.push_back(New.Scope);
  }
  return Error::success();
}

} // namespace

Expected<NameParts> NameParts::split(ArrayRef<Name> Names,
                                     const Demangler &With) {
  Chunks Runs(Names.size());
  std::vector<Piece> Pieces(Runs.count());
  std::vector<std::optional<NameSplitter>> Splitters(threadLimit());
  if (Error E = parallelTry(
          Runs.count(), Splitters.size(), [&](size_t I, unsigned Worker) {
            std::optional<NameSplitter> &Own = Splitters[Worker];
            return splitChunk(Names.slice(*Runs[I].begin(), Runs[I].size()),
                              Own ? *Own : Own.emplace(With), Pieces[I]);
          }))
    return E;

  size_t NumTexts = 0, NumBytes = 0, NumClasses = 0;
  for (Piece &Each : Pieces) {
    Each.FirstText = std::exchange(NumTexts, NumTexts + Each.Ends.size());
    Each.FirstByte = std::exchange(NumBytes, NumBytes + Each.Texts.size());
    NumClasses += Each.Classes.size();
  }
  if (NumTexts >> (32 - RoleBits) || NumBytes > UINT32_MAX)
    return createStringError("its demangled names take more than 4 GiB");
  DenseSet<uint64_t> Classes(NumClasses);
  for (const Piece &Each : Pieces)
    Classes.insert_range(Each.Classes);

  size_t NumWords = HeaderWords + Names.size() + NumTexts;
  size_t Size = NumWords * sizeof(uint32_t) + NumBytes;
  Expected<std::shared_ptr<uint8_t>> Block = allocateBlock(Size);
  if (!Block)
    return Block.takeError();
  auto *Words = reinterpret_cast<ulittle32_t *>(Block->get());
  Words[0] = Names.size();
  Words[1] = NumTexts;
  ulittle32_t *Codes = Words + HeaderWords, *Ends = Codes + Names.size();
  parallelFor(Pieces.size(), [&](size_t I) {
    const Piece &Each = Pieces[I];
    for (auto [Place, Item] : zip(Runs[I], Each.Items)) {
      bool InClass = Item.Is == Role::Either && Classes.contains(Item.Scope);
      Codes[Place] = (Each.FirstText + Item.Text) << RoleBits |
                     unsigned(InClass ? Role::Method : Item.Is);
    }
    for (auto [Number, End] : enumerate(Each.Ends))
      Ends[Each.FirstText + Number] = Each.FirstByte + End;
    copy(Each.Texts,
         reinterpret_cast<char *>(Words + NumWords) + Each.FirstByte);
  });
  return decode({{Block->get(), Size}, *Block}, Names.size());
}

Expected<NameParts> NameParts::decode(OwnedBytes Encoded, size_t Names) {
  auto Damaged = [] { return createStringError("the names are damaged"); };
  ArrayRef Words(reinterpret_cast<const ulittle32_t *>(Encoded.Data.data()),
                 Encoded.Data.size() / sizeof(uint32_t));
  if (Words.size() < HeaderWords + Names || Words[0] != Names ||
      Words[1] > Words.size() - HeaderWords - Names)
    return Damaged();
  NameParts Parts;
  Parts.Codes = Words.slice(HeaderWords, Names);
  Parts.Ends = Words.slice(HeaderWords + Names, Words[1]);
  Parts.Texts =
      toStringRef(Encoded.Data)
          .substr((HeaderWords + Names + Words[1]) * sizeof(uint32_t));
  Parts.Encoded = std::move(Encoded);
  for (size_t I = 0; I < Names; ++I)
    if (Parts.role(I) > Role::Either ||
        (Parts.hasText(I) && Parts.textOf(I) >= Parts.numTexts()))
      return Damaged();
  return Parts;
}

} // namespace fastindex::symbols
