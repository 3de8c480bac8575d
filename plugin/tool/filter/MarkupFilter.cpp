// Symbolizer markup, as llvm-symbolizer prints it. Elements that describe the
// address space take their whole line, and those of one module become one line.

#include "fastindex/support/Text.h"
#include "symbolize/Demangle.h"
#include "tool/filter/MarkupFields.h"
#include "tool/filter/MarkupPen.h"
#include "tool/filter/TextFilter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using symbolize::MarkupNode;

namespace fastindex::tool {
namespace {

struct LoadedModule {
  uint64_t Id;
  std::string Name, BuildId;
};

struct Segment {
  uint64_t Start, Size;
  const LoadedModule *Of;
  std::string Mode;
  /// The module's own address for Start.
  uint64_t Origin;

  bool holds(uint64_t Address) const {
    return Address >= Start && Address < Start + Size;
  }
  uint64_t last() const { return Start + Size - 1; }
};

std::string hex(uint64_t Value) { return formatv("{0:x}", Value); }

std::string orInvalid(const std::optional<std::string> &Text) {
  return Text.value_or("<invalid>");
}

bool isKnown(const Frame &At) {
  return At.Function || At.File || At.StartAddress;
}

class MarkupFilter final : public TextFilter {
public:
  MarkupFilter(const SymbolizeFlags &Flags, ModuleOpener Open, raw_ostream &Out,
               raw_ostream &Complaints)
      : Open(Open), Pen(Out, Flags.Color.value_or(Out.has_colors())),
        Complaints(Complaints) {}

  void filter(StringRef Text) override {
    Line = Text;
    if (!Text.ends_with('\n'))
      Line += '\n';
    Pen.reset();
    Parser.parseLine(Line);
    Pending.clear();
    while (std::optional<MarkupNode> Node = Parser.nextNode()) {
      MarkupFields Fields(*Node, Line, Complaints);
      if (Node->Tag == "module")
        return addModule(Fields);
      if (Node->Tag == "mmap")
        return addSegment(Fields);
      if (Node->Tag == "reset")
        return reset(*Node, Fields);
      Pending.push_back(*Node);
    }
    flush();
  }

  void finish() override {
    Pending.clear();
    flush();
    Pen.reset();
  }

private:
  StringRef lineEnd() const {
    return StringRef(Line).ends_with("\r\n") ? "\r\n" : "\n";
  }

  /// Ends a module's line, and prints what this line has had so far.
  void flush() {
    if (std::exchange(Described, nullptr)) {
      std::ranges::sort(Listed, {}, &Segment::Start);
      ListSeparator Comma(",");
      Pen.write(Listed.empty() ? "" : " ");
      for (const Segment *Each : std::exchange(Listed, {})) {
        Pen.write(Comma);
        Pen.write("[{}-{}]({})",
                  {hex(Each->Start), hex(Each->last()), Each->Mode});
      }
      Pen.Out << "]]]" << lineEnd();
      Pen.end();
    }
    for (const MarkupNode &Node : std::exchange(Pending, {}))
      print(Node);
  }

  void beginModuleLine(const LoadedModule &Which) {
    flush();
    Described = &Which;
    Pen.begin();
    Pen.write("[[[ELF module{}\"{}\"",
              {" #" + hex(Which.Id) + " ", Which.Name});
  }

  void addModule(MarkupFields &Fields) {
    Fields.needsAtLeast(3);
    LoadedModule New{Fields.number("module ID"), Fields.text().str()};
    Fields.keyword("elf", "unknown module type");
    Fields.needs(4);
    New.BuildId = Fields.buildId();
    if (Modules.contains(New.Id))
      Fields.fail("duplicate module ID", 0);
    if (!Fields)
      return;
    beginModuleLine(Modules[New.Id] = New);
    Pen.write("; BuildID={}", New.BuildId);
  }

  const Segment *segmentAt(uint64_t Address) const {
    auto After = Segments.upper_bound(Address);
    return After != Segments.begin() && (--After)->second.holds(Address)
               ? &After->second
               : nullptr;
  }

  void addSegment(MarkupFields &Fields) {
    Fields.needsAtLeast(3);
    Segment New{Fields.address(), Fields.number("size")};
    Fields.keyword("load", "unknown mmap type");
    Fields.needs(6);
    auto Owner = Modules.find(Fields.number("module ID"));
    New.Mode = Fields.mode();
    if (Owner == Modules.end())
      Fields.fail("unknown module ID", 3);
    New.Origin = Fields.address();
    auto Later = Segments.upper_bound(New.Start);
    if (const Segment *Other =
            Later != Segments.end() && New.holds(Later->first)
                ? &Later->second
                : segmentAt(New.Start))
      Fields.fail(formatv("overlapping mmap: #{0:x} [{1:x}-{2:x}]",
                          Other->Of->Id, Other->Start, Other->last()),
                  0);
    if (!Fields)
      return;
    New.Of = &Owner->second;
    const Segment &Added = Segments.try_emplace(New.Start, New).first->second;
    if (Described != Added.Of) {
      beginModuleLine(*Added.Of);
      Pen.write("; adds");
    }
    Listed.push_back(&Added);
  }

  void reset(const MarkupNode &Node, MarkupFields &Fields) {
    Fields.needs(0);
    if (Modules.empty())
      return;
    flush();
    printUnresolved(Node);
    Pen.Out << lineEnd();
    Segments.clear();
    Modules.clear();
  }

  void printUnresolved(const MarkupNode &Node) {
    Pen.begin();
    Pen.write("[[[{}", Node.Tag.str());
    for (StringRef Field : Node.Fields)
      Pen.write(":{}", Field.str());
    Pen.write("]]]");
    Pen.end();
  }

  struct Located {
    const Segment *In;
    /// Null if the file is there but cannot be read.
    const Module *Symbols;
    uint64_t Address;
  };

  /// If it cannot, it says why, and prints the element as it is.
  std::optional<Located> locate(const MarkupNode &Node, MarkupFields &Fields,
                                uint64_t Address) {
    if (!Fields)
      return std::nullopt;
    const Segment *In = segmentAt(Address);
    const Target *File = nullptr;
    if (!In)
      Fields.fail("no mmap covers address", 0);
    else if (Error E = Open(In->Of->BuildId, /*ByBuildId=*/true).moveInto(File))
      Complaints << "error: " << printable(toString(std::move(E))) << '\n';
    else
      return Located{In, File ? File->Symbols.get() : nullptr,
                     Address - In->Start + In->Origin};
    printUnresolved(Node);
    return std::nullopt;
  }

  void printName(const std::string &Name) {
    Pen.begin();
    Pen.Out << (Pen.Out.is_displayed() ? printable(Name) : Name);
    Pen.end();
  }

  void printPc(const MarkupNode &Node, MarkupFields &Fields) {
    Fields.needsAtLeast(1);
    Fields.takesAtMost(2);
    std::optional<Located> Place =
        locate(Node, Fields, Fields.codeAddress(/*IsReturnByDefault=*/false));
    if (!Place)
      return;
    Frame At =
        Place->Symbols ? Place->Symbols->flatCode(Place->Address) : Frame();
    if (!isKnown(At))
      return printUnresolved(Node);
    Pen.begin();
    Pen.write("{}[{}:{}]",
              {orInvalid(At.Function), orInvalid(At.File), utostr(At.Line)});
    Pen.end();
  }

  void printBacktrace(const MarkupNode &Node, MarkupFields &Fields) {
    Fields.needsAtLeast(2);
    Fields.takesAtMost(3);
    std::string Number = utostr(Fields.number("frame number", 10));
    uint64_t Address = Fields.codeAddress(/*IsReturnByDefault=*/true);
    std::optional<Located> Place = locate(Node, Fields, Address);
    if (!Place)
      return;
    std::vector<Frame> Frames;
    if (Place->Symbols)
      Frames = Place->Symbols->code(Place->Address);
    Pen.begin();
    for (auto [Depth, At] : enumerate(Frames)) {
      constexpr size_t Width = 5;
      bool IsOutermost = Depth + 1 == Frames.size();
      Pen.Out.indent(Width - std::min(Number.size(), Width));
      Pen.write("#{}", Number);
      if (IsOutermost)
        Pen.write("   ");
      else
        Pen.write(".{}", formatv("{0,-2}", Depth + 1).str());
      Pen.write("{}", formatv(" {0:x16} ", Address).str());
      if (isKnown(At))
        Pen.write("{} {}:{}:{} ", {orInvalid(At.Function), orInvalid(At.File),
                                   utostr(At.Line), utostr(At.Column)});
      Pen.write("({}+{})", {Place->In->Of->Name, hex(Place->Address)});
      Pen.write(IsOutermost ? "" : lineEnd());
    }
    Pen.end();
  }

  void print(const MarkupNode &Node) {
    MarkupFields Fields(Node, Line, Complaints);
    if (!all_of(Node.Tag, isLower))
      return Fields.failAt("tags must be all lowercase characters",
                           Node.Tag.begin());
    if (Node.Tag == "pc")
      return printPc(Node, Fields);
    if (Node.Tag == "bt")
      return printBacktrace(Node, Fields);
    if (Node.Tag == "symbol") {
      if (Fields.needs(1); Fields)
        printName(demangleName(Fields.text().str().c_str(), Spelling::Whole));
    } else if (Node.Tag == "data") {
      Fields.needs(1);
      if (std::optional<Located> Place = locate(Node, Fields, Fields.address()))
        printName(orInvalid(Place->Symbols
                                ? Place->Symbols->data(Place->Address).Name
                                : std::nullopt));
    } else if (!Pen.follow(Node.Text)) {
      Pen.Out << Node.Text;
    }
  }

  ModuleOpener Open;
  MarkupPen Pen;
  raw_ostream &Complaints;
  symbolize::MarkupParser Parser;
  std::string Line;
  /// Of this line. They are dropped if it only adds to a module's line.
  std::vector<MarkupNode> Pending;
  std::map<uint64_t, LoadedModule> Modules;
  std::map<uint64_t, Segment> Segments;
  /// The module whose line is not ended yet, and the segments for that line.
  const LoadedModule *Described = nullptr;
  std::vector<const Segment *> Listed;
};

} // namespace

std::unique_ptr<TextFilter> makeMarkupFilter(const SymbolizeFlags &Flags,
                                             ModuleOpener Open,
                                             raw_ostream &Out,
                                             raw_ostream &Complaints) {
  return std::make_unique<MarkupFilter>(Flags, Open, Out, Complaints);
}

} // namespace fastindex::tool
