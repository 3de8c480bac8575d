#include "dwarf/Joiner.h"
#include "dwarf/FileList.h"
#include "dwarf/Macros.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"
#include <atomic>
#include <list>
#include <map>
#include <set>

using namespace llvm;

namespace fastindex {
namespace {

/// Takes some strings of a section, and tells where each has gone.
class StringPicker {
public:
  explicit StringPicker(Bytes Strings)
      : Strings(toStringRef(Strings)), Wanted(Strings.size() / 64 + 1) {}

  /// Thread-safe.
  void want(uint32_t Offset) {
    if (!(Wanted[Offset / 64].load(std::memory_order_relaxed) & bit(Offset)))
      Wanted[Offset / 64] |= bit(Offset);
  }

  /// Appends them to \p Tail, which will stand at \p Base.
  void pick(uint64_t Base, std::string &Tail) {
    size_t End = 0;
    for (auto [Index, Word] : enumerate(Wanted)) {
      Before.push_back(Moved.size());
      for (uint64_t Bits = Word; Bits; Bits &= Bits - 1) {
        size_t Offset = Index * 64 + std::countr_zero(Bits);
        // Else it is the end of the last one.
        if (Offset >= End) {
          End = Strings.find('\0', Offset) + 1;
          Tail += Strings.slice(Offset, End);
        }
        Moved.push_back(Base + Tail.size() - (End - Offset));
      }
    }
  }

  uint32_t moved(uint32_t Offset) const {
    return Moved[Before[Offset / 64] +
                 std::popcount(Wanted[Offset / 64] & (bit(Offset) - 1))];
  }

private:
  static uint64_t bit(uint32_t Offset) { return uint64_t(1) << Offset % 64; }

  StringRef Strings;
  std::vector<std::atomic<uint64_t>> Wanted;
  /// How many are wanted before each word, and their new offsets in order.
  std::vector<uint32_t> Before, Moved;
};

/// Which language a partial unit gets if its users have several; the lowest.
/// LLDB shows no type of a unit whose language has no type system.
unsigned rankOf(uint16_t Language) {
  using namespace dwarf;
  if (isCPlusPlus(SourceLanguage(Language)))
    return 0;
  if (is_contained({DW_LANG_C, DW_LANG_C89, DW_LANG_C99, DW_LANG_C11},
                   Language))
    return 1;
  return is_contained({DW_LANG_ObjC, DW_LANG_ObjC_plus_plus, DW_LANG_Pascal83,
                       DW_LANG_Rust, DW_LANG_D, DW_LANG_Dylan},
                      Language)
             ? 2
             : 3;
}

class Joiner {
public:
  Joiner(const LinkScanner &Program, const LinkScanner &Shared)
      : Program(Program), Shared(Shared), Own(Program.File.sections()),
        Strings(Shared.File.sections()[SectionKind::Str]),
        LineStrings(Shared.File.sections()[SectionKind::LineStr]),
        IsReached(Shared.File.units().size()), PieceOf(IsReached.size()) {}

  Expected<JoinedDwarf> run() {
    for (const Unit &U : Program.File.units())
      Pieces.push_back({&Program, &U, U.Offset});
    if (Error E = reach())
      return E;
    Macros = JoinedMacros::join(Own, Shared.File.sections());
    for (size_t At : Macros.Strings)
      Strings.want(valueAt(Macros.Data, At));
    place();
    listImports();
    listInlineNamespaces();
    inheritLanguages();
    writeAbbrevs();
    if (Error E = copyFileLists())
      return E;
    for (size_t At : Macros.Strings)
      support::endian::write32(
          &Macros.Data[At], Strings.moved(valueAt(Macros.Data, At)), order());
    if (Error E = allocate())
      return E;
    parallelFor(Pieces.size(), [&](size_t I) { write(Pieces[I]); });
    Result.UnitsTaken = Pieces.size() - Program.File.units().size();
    Result.Units = IsReached.size();
    return std::move(Result);
  }

private:
  /// A unit of either file, and the new offsets of it and its tables.
  struct Piece {
    const LinkScanner *From;
    const Unit *Header;
    uint64_t Start = 0, Abbrevs = 0, Files = 0;
    const UnitLinks *Links = nullptr;
    /// For a unit without a language, a compile unit that uses it.
    const UnitLinks *User = nullptr;

    Bytes content() const {
      return From->File.sections()[Header->Section].slice(Header->Offset,
                                                          Header->size());
    }
  };

  endianness order() const {
    return Own.LittleEndian ? endianness::little : endianness::big;
  }
  uint32_t valueAt(Bytes Content, size_t At) const {
    return support::endian::read32(Content.data() + At, order());
  }

  Error follow(Piece &Each) {
    Expected<const UnitLinks &> Links = Each.From->linksOf(*Each.Header);
    if (!Links)
      return Links.takeError();
    Each.Links = &*Links;
    for (UnitLinks::Reference To : Links->Dies)
      if (!IsReached[To.Target].load(std::memory_order_relaxed))
        IsReached[To.Target] = true;
    Bytes Content = Each.content();
    for (uint32_t At : Links->Strings)
      Strings.want(valueAt(Content, At));
    for (uint32_t At : Links->LineStrings)
      LineStrings.want(valueAt(Content, At));
    return Error::success();
  }

  /// The other units would show the types of other programs.
  Error reach() {
    std::vector<bool> IsTaken(IsReached.size());
    for (size_t Done = 0; Done < Pieces.size();) {
      if (Error E = parallelTry(
              Pieces.size() - Done, threadLimit(),
              [&](size_t I, unsigned) { return follow(Pieces[Done + I]); }))
        return E;
      Done = Pieces.size();
      for (auto [Number, U] : enumerate(Shared.File.units()))
        if (IsReached[Number] && !IsTaken[Number]) {
          IsTaken[Number] = true;
          Pieces.push_back({&Shared, &U});
        }
    }
    return Error::success();
  }

  void place() {
    // LLDB's reader, like ours, stops at padding.
    for (const Unit &U : Program.File.units())
      (U.Section == SectionKind::Info ? InfoSize : TypesSize) = U.End;
    MutableArrayRef<Piece> Taken =
        MutableArrayRef(Pieces).drop_front(Program.File.units().size());
    std::ranges::sort(Taken, {}, &Piece::Header);
    for (Piece &Each : Taken) {
      PieceOf[Shared.File.indexOf(*Each.Header)] = &Each;
      Each.Start = InfoSize;
      InfoSize += Each.Header->size();
    }
    Strings.pick(Own[SectionKind::Str].size(), StringTail);
    LineStrings.pick(Own[SectionKind::Str].size(), StringTail);
  }

  void listImports() {
    auto InInfo = make_filter_range(Pieces, [](const Piece &Each) {
      return Each.Header->Section == SectionKind::Info;
    });
    for (const Piece &Each : InInfo)
      Result.Layout.push_back({Each.Start});
    for (auto [Each, Listed] : zip(InInfo, Result.Layout)) {
      Listed.Imports = Each.Links->OwnImports;
      for (uint32_t Number : Each.Links->SharedImports)
        Listed.Imports.push_back(Result.unitOf(PieceOf[Number]->Start));
    }
  }

  void listInlineNamespaces() {
    std::set<uint64_t> Unmarked;
    std::vector<const Piece *> BySize;
    for (const Piece &Each : Pieces) {
      if (Each.Header->Section == SectionKind::Info)
        BySize.push_back(&Each);
      for (UnitLinks::Namespace Space : Each.Links->Namespaces)
        if (Each.Links->IsPartial && !Space.IsInline)
          Unmarked.insert(Space.Name);
    }
    // A reader has to read the whole unit to get to the DIE.
    std::ranges::sort(BySize, {}, [](const Piece *Each) {
      return std::pair(Each->Header->size(), Each);
    });
    for (const Piece *Each : BySize)
      for (UnitLinks::Namespace Space : Each->Links->Namespaces)
        if (Space.IsInline && Unmarked.erase(Space.Name))
          Result.InlineNamespaces.push_back(Each->Start + Space.At);
  }

  /// dwz gives a partial unit no language. LLDB then does not see that a class
  /// there is one that it has from a C++ unit, and fails to make it again.
  void inheritLanguages() {
    for (unsigned Rank : {0, 1, 2, 3})
      for (const Piece &Root : Pieces)
        if (uint16_t Language = Root.Links->Language;
            Language && rankOf(Language) == Rank)
          passOn(Root);
  }

  void passOn(const Piece &Root) {
    for (SmallVector<const Piece *> Pending = {&Root}; !Pending.empty();) {
      auto Visit = [&](Piece &Used) {
        if (Used.Links->Language || Used.User)
          return;
        Used.User = Root.Links;
        Pending.push_back(&Used);
      };
      const UnitLinks &Links = *Pending.pop_back_val()->Links;
      for (uint32_t Number : Links.OwnImports)
        Visit(Pieces[Number]);
      for (UnitLinks::Reference To : Links.Dies)
        Visit(*PieceOf[To.Target]);
    }
  }

  void writeAbbrevs() {
    std::map<std::tuple<bool, uint32_t, uint16_t>, uint64_t> Tables;
    for (Piece &Each : Pieces) {
      uint16_t Language = Each.User ? Each.User->Language : 0;
      auto [Table, IsNew] = Tables.try_emplace(
          {Each.From == &Shared, Each.Header->AbbrevGroup, Language},
          Abbrevs.size());
      if (IsNew)
        Abbrevs += Each.From->standardAbbrevsOf(*Each.Header, Language);
      Each.Abbrevs = Table->second;
    }
  }

  /// A partial unit names the line table of a real one for its files. With the
  /// rows too, LLDB would take it for the home of that unit's code.
  Error copyFileLists() {
    std::map<StringRef, std::set<StringRef>> Relative;
    for (const Piece &Each : Pieces)
      for (StringRef Folder : Each.Links->RelativeFolders)
        Relative[Each.Links->BuildFolder].insert(Folder);
    std::map<std::tuple<bool, uint32_t, StringRef>, uint64_t> Copies;
    for (Piece &Each : Pieces) {
      if (!Each.Links->Files)
        continue;
      bool IsShared = Each.From == &Shared;
      StringRef Home =
          IsShared && Each.User && Relative.contains(Each.User->BuildFolder)
              ? Each.User->BuildFolder
              : "";
      uint32_t Offset = valueAt(Each.content(), Each.Links->Files);
      auto [Copy, IsNew] =
          Copies.try_emplace({IsShared, Offset, Home},
                             Own[SectionKind::Line].size() + LineTail.size());
      Each.Files = Copy->second;
      if (!IsNew)
        continue;
      Expected<LineHeader> List = readFileList(Each.From->File, Offset);
      if (!List)
        return List.takeError();
      // From DWARF 5, dwz copies a relative folder without its build folder.
      std::list<std::string> Whole;
      for (LineHeader::File &Folder : List->Folders)
        if (!Home.empty() && Relative[Home].contains(Folder.Name))
          Folder.Name =
              Whole.emplace_back((Home + "/" + Folder.Name).str()).c_str();
      LineTail += writeFileList(*List);
    }
    return Error::success();
  }

  Expected<uint8_t *> allocate(SectionKind Kind, uint64_t Size) {
    if (Size > UINT32_MAX)
      return Own.error(Kind, 0, "joined, it would be larger than 4 GiB");
    std::shared_ptr<uint8_t> Block;
    if (Error E = allocateBlock(Size).moveInto(Block))
      return E;
    Result.Data[Kind] = {Block.get(), Size};
    Result.Data.Owners.push_back(Block);
    return Block.get();
  }

  Error concatenate(SectionKind Kind, Bytes Head, StringRef Tail) {
    Expected<uint8_t *> To = allocate(Kind, Head.size() + Tail.size());
    if (To)
      copy(Tail, copy(Head, *To));
    return To.takeError();
  }

  Error allocate() {
    Result.Data.Path = Own.Path;
    Result.Data.LittleEndian = Own.LittleEndian;
    if (Error E =
            joinErrors(allocate(SectionKind::Info, InfoSize).moveInto(Info),
                       allocate(SectionKind::Types, TypesSize).moveInto(Types)))
      return E;
    for (auto [Kind, Head, Tail] :
         std::initializer_list<std::tuple<SectionKind, Bytes, StringRef>>{
             {SectionKind::Abbrev, {}, Abbrevs},
             {SectionKind::Str, Own[SectionKind::Str], StringTail},
             {SectionKind::Line, Own[SectionKind::Line], LineTail},
             {SectionKind::LineStr, Own[SectionKind::LineStr], ""},
             {SectionKind::Macro, Macros.Data, ""}})
      if (Error E = concatenate(Kind, Head, Tail))
        return E;
    return Error::success();
  }

  void write(const Piece &Each) const {
    const Unit &U = *Each.Header;
    Bytes Old = Each.content();
    uint8_t *New = (U.Section == SectionKind::Info ? Info : Types) + Each.Start;
    copy(Old, New);
    auto Set = [&](uint32_t At, uint32_t Value) {
      support::endian::write32(New + At, Value, order());
    };
    support::endian::write16(New + 4, LinkScanner::standardVersionOf(U),
                             order());
    Set(U.Params.Version == 5 ? 8 : 6, Each.Abbrevs);
    if (Each.Links->Files)
      Set(Each.Links->Files, Each.Files);
    for (auto [At, Target] : Each.Links->Dies)
      Set(At, valueAt(Old, At) - Shared.File.units()[Target].Offset +
                  PieceOf[Target]->Start);
    for (uint32_t At : Each.Links->Strings)
      Set(At, Strings.moved(valueAt(Old, At)));
    for (uint32_t At : Each.Links->LineStrings)
      Set(At, LineStrings.moved(valueAt(Old, At)));
    Each.From->File.sections().release(Old);
  }

  const LinkScanner &Program, &Shared;
  const Sections &Own;
  StringPicker Strings, LineStrings;
  /// By the number of a shared unit.
  std::vector<std::atomic<bool>> IsReached;
  std::vector<Piece *> PieceOf;
  /// The program's units, and then the shared ones that it reaches.
  std::vector<Piece> Pieces;
  std::string Abbrevs, StringTail, LineTail;
  JoinedMacros Macros;
  uint64_t InfoSize = 0, TypesSize = 0;
  uint8_t *Info = nullptr, *Types = nullptr;
  JoinedDwarf Result;
};

} // namespace

Expected<JoinedDwarf> joinUnits(const LinkScanner &Program,
                                const LinkScanner &Shared) {
  return Joiner(Program, Shared).run();
}

} // namespace fastindex
