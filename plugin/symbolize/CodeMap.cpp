#include "symbolize/CodeMap.h"

using namespace llvm;
using namespace fastindex::codemap;

namespace fastindex {

/// One lookup. After the first fault it reads only zeros.
class CodeMap::Reader {
public:
  explicit Reader(const CodeMap &Map) : Map(Map) {}

  template <class T> Expected<T> finish(T Result) {
    if (!Problem.empty())
      return createStringError(Problem);
    return Result;
  }

  /// The last of an array that begins at or below \p Address.
  template <class T>
  std::optional<T> search(uint64_t Array, size_t Count, uint64_t Address) {
    // The last steps of the search are made in one piece.
    std::array<T, 16> Near;
    size_t First = 0;
    while (Count - First > Near.size()) {
      size_t Middle = (First + Count) / 2;
      if (valueAt<T>(Array + Middle * sizeof(T)).Address > Address)
        Count = Middle;
      else
        First = Middle;
    }
    Count -= First;
    if (!fill(Array + First * sizeof(T),
              {reinterpret_cast<uint8_t *>(Near.data()), Count * sizeof(T)}))
      return std::nullopt;
    while (Count && Near[Count - 1].Address > Address)
      --Count;
    return Count ? std::optional(Near[Count - 1]) : std::nullopt;
  }

  const char *string(uint32_t Offset) {
    if (!Offset)
      return nullptr;
    constexpr unsigned StretchBits = 12;
    Strings &Kept = Map.Kept[(Offset >> StretchBits) % Map.Kept.size()];
    std::lock_guard Lock(Kept.Mutex);
    const char *&Text = Kept.Known[Offset];
    if (!Text)
      Text = copyString(uint64_t(Map.Head.StringsAt) + Offset, Kept.Memory);
    return Text ? Text : "";
  }

  template <class T> T valueAt(uint64_t Offset) {
    T Value{};
    fill(Offset, {reinterpret_cast<uint8_t *>(&Value), sizeof(T)});
    return Value;
  }

  std::optional<Step> stepAt(uint64_t Address) {
    std::optional<Chunk> Own =
        search<Chunk>(sizeof(Header), Map.Head.NumChunks, Address);
    if (!Own)
      return std::nullopt;
    Unit = Own->Unit;
    std::array<uint8_t, MaxChunkSize> Steps;
    // Few chunks are longer, and all that is read must be checked and copied.
    constexpr size_t Usual = 256;
    Cursor In = from(Unit + Own->Offset, {Steps.data(), Usual});
    std::optional<Step> Found = walkSteps(In, Address - Own->Address);
    if (!In.failed())
      return Found;
    In = from(Unit + Own->Offset, Steps);
    return walkSteps(In, Address - Own->Address);
  }

  /// The step that lies \p Left addresses into a chunk.
  static std::optional<Step> walkSteps(Cursor &In, uint64_t Left) {
    Step Now;
    for (uint64_t Size; (Size = In.uleb()); Left -= Size) {
      uint8_t Changes = In.u8();
      auto Read = [&](Change Which, uint32_t &Into) {
        if (Changes & Which)
          Into = In.uleb();
      };
      Read(NewCall, Now.Call);
      Read(NewFile, Now.Row.File);
      if (Changes & NewLine)
        Now.Row.Line += uint32_t(In.sleb());
      Read(NewColumn, Now.Row.Column);
      Read(NewDiscriminator, Now.Row.Discriminator);
      Now.Earlier = Changes & HasEarlier ? readPlace(In) : Place();
      if (Left < Size)
        return Now;
    }
    return std::nullopt;
  }

  RawChain chainAt(uint64_t Address, size_t MaxFrames,
                   const SymbolizeOptions &Options) {
    std::optional<Step> Here = stepAt(Address);
    RawChain Chain{Here.has_value()};
    if (!Here)
      return Chain;
    Chain.Frames.reserve(8);
    Frame &Innermost = Chain.Frames.front();
    Innermost.Approximate = Options.SkipLineZero && Here->Earlier.Line;
    if (const Place &Row = Innermost.Approximate ? Here->Earlier : Here->Row;
        Row.File) {
      setPlace(Row, Options.Paths, Innermost);
      Innermost.Source = fileString(Row.File, NumPathStyles);
    }
    for (uint32_t Call = Here->Call; Call && Problem.empty();) {
      std::array<uint8_t, MaxRecordSize> Record;
      Cursor In = from(Unit + Call, Record);
      uint32_t Function = In.uleb(), Caller = In.uleb();
      // So the chain ends.
      require(Caller < std::exchange(Call, Caller));
      if (In.uleb())
        Chain.Frames.back().StartAddress = In.uleb();
      Chain.Names.push_back(describe(Function, Options, Chain.Frames.back()));
      Chain.IsCut = Caller && Chain.Frames.size() >= MaxFrames;
      if (!Caller || Chain.IsCut)
        break;
      setPlace(readPlace(In), Options.Paths, Chain.Frames.emplace_back());
    }
    return Chain;
  }

private:
  static constexpr unsigned NumPathStyles = 3;

  void require(bool Holds) {
    if (!Holds && Problem.empty())
      Problem = "the code map is damaged";
  }

  bool has(uint64_t Offset, uint64_t Size) {
    require(Offset + Size <= Total);
    return Problem.empty();
  }

  bool fill(uint64_t Offset, MutableArrayRef<uint8_t> Into) {
    if (has(Offset, Into.size()))
      if (Error E = Map.Source->read(Offset, Into))
        Problem = toString(std::move(E));
    return Problem.empty();
  }

  /// Reads as much as there is \p Room for.
  Cursor from(uint64_t Offset, MutableArrayRef<uint8_t> Room) {
    Room = Room.take_front(Total - std::min(Offset, Total));
    return {fill(Offset, Room) ? Room : Bytes(), 0, /*LittleEndian=*/true};
  }

  /// Null after a fault.
  const char *copyString(uint64_t At, BumpPtrAllocator &Memory) {
    std::array<uint8_t, sizeof(uint64_t)> Length;
    Cursor In = from(At, Length);
    uint64_t Size = uint64_t(uint32_t(In.uleb())) + 1;
    if (!has(At + In.offset(), Size))
      return nullptr;
    MutableArrayRef Text(Memory.Allocate<uint8_t>(Size), Size);
    require(fill(At + In.offset(), Text) && Text.back() == 0);
    return Problem.empty() ? reinterpret_cast<char *>(Text.data()) : nullptr;
  }

  static Place readPlace(Cursor &In) {
    return {uint32_t(In.uleb()), uint32_t(In.uleb()), uint32_t(In.uleb()),
            uint32_t(In.uleb())};
  }

  const char *fileString(uint32_t File, size_t Which) {
    return File ? string(valueAt<ulittle32_t>(Unit + File +
                                              Which * sizeof(uint32_t)))
                : nullptr;
  }

  void setPlace(const Place &At, PathStyle Style, Frame &To) {
    if (const char *Path = fileString(At.File, size_t(Style)))
      To.File = Path;
    To.Line = At.Line;
    To.Column = At.Column;
    To.Discriminator = At.Discriminator;
  }

  /// Gives the name.
  const char *describe(uint32_t Function, const SymbolizeOptions &Options,
                       Frame &To) {
    std::array<uint8_t, MaxRecordSize> Record;
    Cursor In = from(Unit + Function, Record);
    uint32_t Name = In.u32(), Linkage = In.u32();
    if (Options.Declarations) {
      To.StartFile = StringRef(fileString(In.uleb(), size_t(Options.Paths)));
      To.StartLine = In.uleb();
      require(Map.isMended() || !To.StartLine || !To.StartFile.empty());
    }
    if (Options.Names == NameStyle::None)
      return nullptr;
    return string(Options.Names == NameStyle::Linkage && Linkage ? Linkage
                                                                 : Name);
  }

  const CodeMap &Map;
  const uint64_t Total = Map.Source->size();
  uint64_t Unit = 0;
  std::string Problem;
};

Expected<std::unique_ptr<CodeMap>>
CodeMap::open(std::unique_ptr<ByteSource> Source) {
  if (Source->size() < sizeof(Header))
    return createStringError("the code map is cut short");
  auto Map = std::make_unique<CodeMap>();
  Map->Source = std::move(Source);
  Reader In(*Map);
  Map->Head = In.valueAt<Header>(0);
  Map->Written = In.valueAt<Edition>(Map->Head.StringsAt);
  return In.finish(std::move(Map));
}

Expected<RawChain> CodeMap::chainAt(uint64_t Address, size_t MaxFrames,
                                    const SymbolizeOptions &Options) const {
  Reader In(*this);
  return In.finish(In.chainAt(Address, MaxFrames, Options));
}

Expected<std::optional<SymbolTable::Symbol>>
CodeMap::symbolAt(uint64_t Address) const {
  Reader In(*this);
  auto Last = In.search<codemap::Symbol>(sizeof(Header) +
                                             Head.NumChunks * sizeof(Chunk),
                                         Head.NumSymbols, Address);
  std::optional<SymbolTable::Symbol> Found;
  auto Text = [&](uint32_t Offset) { return Offset ? In.string(Offset) : ""; };
  if (Last && (!Last->Size || Address < Last->Address + Last->Size))
    Found = {Last->Address, Last->Size, Text(Last->Name), Text(Last->File)};
  return In.finish(Found);
}

} // namespace fastindex
