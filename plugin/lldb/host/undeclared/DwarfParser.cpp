#include "lldb/host/undeclared/DwarfParser.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;

namespace fastindex::plugin {

namespace {

/// The arguments of the call.
enum : uint8_t { Result, This, Context, DieArgument };

/// LLDB's `DenseMap` from a DIE to its type. It marks a DIE before it parses
/// it, leaves the mark if it refuses it, and never parses one that is marked.
class TypesByDie {
public:
  struct Bucket {
    Word Die, Type;
  };
  static constexpr Word Mark = 1;

  /// \p Words are those of the map.
  explicit TypesByDie(ArrayRef<Word> Words)
      : Buckets(asPointer<Bucket>(Words[0]),
                isLinear() ? Words[2] >> 32 : uint32_t(Words[2])) {}

  bool isPlausible() const {
    return isPowerOf2_64(Buckets.size()) && Buckets.size() <= 64 &&
           isReadable(Buckets.data(), Buckets.size() * sizeof(Bucket));
  }

  /// Null unless \p Die is marked.
  Bucket *findMarked(Word Die) const {
    size_t At = isLinear() ? densemap::detail::mix(Die) : Die >> 4 ^ Die >> 9;
    for (size_t Step = 1; Step <= Buckets.size(); ++Step) {
      Bucket &Each = Buckets[At & (Buckets.size() - 1)];
      if (Each.Die == Die)
        return Each.Type == Mark ? &Each : nullptr;
      At += isLinear() ? 1 : Step;
    }
    return nullptr;
  }

private:
  static bool isLinear() { return seam::layout().Maps == Hashing::Linear; }

  MutableArrayRef<Bucket> Buckets;
};
constexpr size_t MapWords = 3;

/// In words, in a `SymbolFileDWARF`.
size_t TypesAt = 0;
thread_local const DwarfParser *Innermost = nullptr;

} // namespace

DwarfParser::DwarfParser(const Call &C)
    : C(C), Die(C.arg<DieInUnit>(DieArgument)),
      Outer(std::exchange(Innermost, this)) {}

DwarfParser::~DwarfParser() { Innermost = Outer; }

Error DwarfParser::findMembers(const Call &C, Word File,
                               const HostDie &Refused) {
  Word Unit = wordAt(C.Args[DieArgument], 0),
       Entry = wordAt(C.Args[DieArgument], 1);
  if (!isReadable(asPointer<void>(Entry), sizeof(HostDie)) ||
      *asPointer<HostDie>(Entry) != Refused ||
      wordAt(Unit + seam::layout().FileOfUnit, 0) != File)
    return createStringError("LLDB hands a DIE to its parser in another way");
  SmallVector<Word, 0> Members = peek(File, 512);
  for (TypesAt = 1; TypesAt + MapWords <= Members.size(); ++TypesAt)
    if (TypesByDie Map(ArrayRef<Word>(Members).slice(TypesAt));
        Map.isPlausible() && Map.findMarked(Entry))
      return Error::success();
  return createStringError("LLDB keeps the types of its DIEs elsewhere");
}

/// The parser's only method that tells a name is meant for functions. A copy of
/// the DIE with no parent and no children passes for one, and leads nowhere.
StringRef DwarfParser::name() {
  HostDie Alone{.Offset = Die.Entry->Offset,
                .Abbrev = Die.Entry->Abbrev,
                .Tag = dwarf::DW_TAG_subroutine_type};
  DieInUnit Function{Die.Unit, &Alone};
  StringRef Name = asPointer<const char>(seam::call(
      C.Of, Method::NameOfFunction, {C.Args[This], asWord(&Function)}));
  Name.consume_back("()");
  return Name;
}

bool DwarfParser::forgetRefusal() {
  // That is no refusal: the type refers to itself.
  for (const DwarfParser *Each = Outer; Each; Each = Each->Outer)
    if (Each->Die.Entry == Die.Entry)
      return false;
  // A split file uses the map of its module's.
  auto *File = field<access::SymbolFile *>(Die.Unit, seam::layout().FileOfUnit);
  if (access::SymbolFile *Main = access::mainSymbolFile(*File);
      Main && seam::vtable(Class::SymbolFile).isOf(Main))
    File = Main;
  TypesByDie::Bucket *Marked =
      TypesByDie({asPointer<Word>(asWord(File)) + TypesAt, MapWords})
          .findMarked(asWord(Die.Entry));
  // How a key is erased differs by version. No DIE has this address.
  if (Marked)
    Marked->Die += Tries;
  return Marked;
}

bool DwarfParser::parse() {
  if (Tries && !forgetRefusal())
    return false;
  ++Tries;
  // The result of an earlier try is a null `shared_ptr`, which owns nothing.
  C.forward();
  return C.arg<Word>(Result);
}

} // namespace fastindex::plugin
