#include "fastindex/support/Text.h"
#include "tool/filter/TextFilter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace fastindex::tool {
namespace {

/// A path and a long name fit. The regexes would be slow on much more.
constexpr size_t MaxFrameSize = 16 << 10;

uint64_t hexValue(StringRef Digits) {
  return std::strtoull(Digits.str().c_str(), nullptr, 16);
}

/// What a sanitizer leaves out when it prints a frame.
void shortenAsSanitizer(Frame &At) {
  if (At.File && At.File->starts_with("./"))
    At.File->erase(0, 2);
  for (StringRef Prefix : {"___interceptor_", "__interceptor_"})
    if (At.Function && At.Function->starts_with(Prefix))
      At.Function->erase(0, Prefix.size());
}

class LogFilter final : public TextFilter {
public:
  LogFilter(const SymbolizeFlags &Flags, ModuleOpener Open, raw_ostream &Out,
            raw_ostream &Complaints)
      : Flags(Flags), Open(Open), Out(Out), Complaints(Complaints) {}

  void filter(StringRef Line) override {
    StringRef Text = Line.rtrim("\r\n");
    Ending = Line.drop_front(Text.size());
    if (Text.size() > MaxFrameSize ||
        !(sanitizerFrame(Text) || glibcFrame(Text)))
      Out << Line;
  }

private:
  void complain(StringRef About, const Twine &Problem) {
    if (Told.insert(About).second)
      Complaints << Flags.ToolName
                 << ": warning: " << printable((About + ": " + Problem).str())
                 << '\n';
  }

  /// Never a module from another build than the log's.
  const Module *find(StringRef Path, StringRef BuildId) {
    // TSan prints only the name, and a log may come from another machine.
    if (!Flags.Object.empty() &&
        sys::path::filename(Path) == sys::path::filename(Flags.Object))
      Path = Flags.Object;
    const Target *In = nullptr;
    std::string Problem =
        toString(Open(Path, /*ByBuildId=*/false).moveInto(In));
    if (In && !BuildId.empty() &&
        !BuildId.equals_insensitive(
            toHex(object::getBuildID(&In->Symbols->binary().object())))) {
      In = nullptr;
      Problem = "it is from another build than the log";
    }
    if (std::string Id = normalBuildId(BuildId); !In && !Id.empty())
      consumeError(Open(Id, /*ByBuildId=*/true).moveInto(In));
    if (!In && !Problem.empty())
      complain(Path, Problem);
    return In ? In->Symbols.get() : nullptr;
  }

  /// Empty if nothing is known.
  std::vector<Frame> framesAt(const Module *In, uint64_t Address) const {
    if (!In)
      return {};
    std::vector<Frame> Frames =
        Flags.Inlines ? In->code(Address) : std::vector{In->flatCode(Address)};
    return Frames[0].Function || Frames[0].Line ? Frames : std::vector<Frame>();
  }

  /// The name, and the place if it has one.
  void describe(const Frame &At) {
    Out << printable(At.Function.value_or("??"));
    if (At.File && At.Line)
      Out << ' ' << printable(*At.File) << ':' << At.Line;
    if (At.File && At.Line && At.Column)
      Out << ':' << At.Column;
  }

  StringRef lineBreak() const { return Ending.empty() ? "\n" : Ending; }

  /// Prints it as the sanitizer would have. Inlined calls take numbers too.
  bool sanitizerFrame(StringRef Text) {
    SmallVector<StringRef> Head, Tail;
    if (!Text.contains('#') || !FrameHead.match(Text, &Head))
      return false;
    StringRef Prefix = Head[1], Pc = Head[4],
              Rest = Text.drop_front(Head[0].size());
    uint64_t Number = std::strtoull(Head[3].str().c_str(), nullptr, 10);
    // Then another stack begins.
    if (Number != std::exchange(NextNumber, Number + 1))
      Added = 0;
    Number += Added;
    std::vector<Frame> Frames;
    if (ModuleAndOffset.match(Rest, &Tail))
      Frames = framesAt(find(Tail[3], Tail[6]), hexValue(Tail[4]));
    if (Frames.empty()) {
      if (Added)
        Out << Prefix << '#' << Number
            << Text.drop_front(Head[3].end() - Text.begin()) << Ending;
      return Added;
    }
    for (Frame &Each : Frames) {
      shortenAsSanitizer(Each);
      Out << Prefix << '#' << Number++ << ' ' << Pc
          << (Pc.empty() ? "" : "in ");
      describe(Each);
      // TSan, which has no address, names the module in every frame.
      if (Pc.empty() || !Each.Line)
        Out << (Pc.empty() && !Each.Line ? " <null> " : " ") << Tail[2];
      Out << (&Each == &Frames.back() ? Ending : lineBreak());
    }
    Added += Frames.size() - 1;
    return true;
  }

  /// Adds to the line, and gives each caller of an inlined function its own.
  bool glibcFrame(StringRef Text) {
    SmallVector<StringRef> Parts;
    if (!Text.ends_with(']') || !Backtrace.match(Text, &Parts))
      return false;
    StringRef Before = Parts[1].rtrim(' '), Symbol, Offset = Parts[2];
    bool HasBrackets = Before.ends_with(')') && Before.contains('(');
    if (SmallVector<StringRef> Inner; HasBrackets) {
      if (!SymbolAndOffset.match(Before, &Inner))
        return false;
      Before = Before.drop_back(Inner[0].size());
      Symbol = Inner[2];
      if (!Inner[1].empty())
        Offset = Inner[3];
    } else if (Before.size() != Parts[1].size()) {
      return false;
    }
    // The path may have spaces, and may follow a logger's own words.
    StringRef Path = Before.ltrim();
    while (Path.contains(' ') && !sys::fs::exists(Path))
      Path = Path.split(' ').second;
    if (!HasBrackets && !Path.contains('/') && !sys::fs::exists(Path) &&
        Path != sys::path::filename(Flags.Object))
      return false;
    const Module *In = Path.empty() ? nullptr : find(Path, "");
    std::optional<uint64_t> Base =
        In && !Symbol.empty() ? In->addressOf(Symbol) : 0;
    // A return address lies after its call.
    std::vector<Frame> Frames =
        framesAt(Base ? In : nullptr, Base.value_or(0) + hexValue(Offset) - 1);
    for (const Frame &Each : Frames) {
      Out << (&Each == Frames.data() ? Text : "    (inlined)") << " in ";
      describe(Each);
      Out << (&Each == &Frames.back() ? Ending : lineBreak());
    }
    return !Frames.empty();
  }

  const SymbolizeFlags &Flags;
  ModuleOpener Open;
  raw_ostream &Out, &Complaints;
  /// `#3 0x55e1 `
  const Regex FrameHead{
      "^(([^#]*[[:space:]])?)#([0-9]{1,9}) +(0x[0-9a-fA-F]+ )?"};
  /// `(/bin/prog+0x1f) (BuildId: 5e)`, after any names
  const Regex ModuleAndOffset{"(^| )(\\(([^()]+|/.+)\\+0x([0-9a-fA-F]+)\\)( "
                              "\\(BuildId: ([0-9a-fA-F]+)\\))?) *$"};
  /// `prog(main+0x1a) [0x55e1]`, and its part in brackets
  const Regex Backtrace{"^(.+)\\[(0x[0-9a-fA-F]+)\\]$"};
  const Regex SymbolAndOffset{"\\((([^()+-]*)([+-](0x)?[0-9a-fA-F]+))?\\)$"};
  StringRef Ending;
  /// Of the stack at hand: the number that comes next, and the frames added.
  uint64_t NextNumber = 0, Added = 0;
  StringSet<> Told;
};

} // namespace

std::unique_ptr<TextFilter> makeLogFilter(const SymbolizeFlags &Flags,
                                          ModuleOpener Open, raw_ostream &Out,
                                          raw_ostream &Complaints) {
  return std::make_unique<LogFilter>(Flags, Open, Out, Complaints);
}

} // namespace fastindex::tool
