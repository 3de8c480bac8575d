#include "fastindex/support/Text.h"
#include "tool/symbolize/Answer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace fastindex::tool {
namespace {

class PlainWriter {
public:
  PlainWriter(const SymbolizeFlags &Flags, raw_ostream &Out)
      : Flags(Flags), Out(Out) {}

  void address(std::optional<uint64_t> Address) {
    if (!Flags.PrintAddress || (!Address && !likeBinutils()))
      return;
    Out << format_hex(Address.value_or(0),
                      likeBinutils() ? 2 + 2 * Flags.AddressSize : 0)
        << (Flags.Pretty ? ": " : "\n");
  }

  void operator()(const CallChain &Chain) {
    frames(Chain.Frames, Flags.Pretty ? " (inlined by) " : "");
  }
  void operator()(const Places &All) { frames(All.Frames, ""); }

  void operator()(const Global &Variable) {
    text(Variable.Name) << '\n'
                        << Variable.Start << ' ' << Variable.Size << '\n';
    if (Variable.File.empty())
      Out << "??:?\n";
    else
      text(Variable.File) << ':' << Variable.Line << '\n';
  }

  void operator()(const std::vector<Local> &Locals) {
    if (Locals.empty())
      Out << "??\n";
    auto Known = [&](StringRef Text) -> raw_ostream & {
      return text(Text.empty() ? "??" : Text);
    };
    auto Number = [&](auto Value) -> raw_ostream & {
      return Value ? Out << *Value : Out << "??";
    };
    for (const Local &Each : Locals) {
      Known(Each.Function) << '\n';
      Known(Each.Name) << '\n';
      Known(Each.File) << ':' << Each.Line << '\n';
      Number(Each.FrameOffset) << ' ';
      Number(Each.Size) << ' ';
      Number(Each.TagOffset) << '\n';
    }
  }

private:
  bool likeBinutils() const { return Flags.Speaks == Dialect::GnuAddr2Line; }

  raw_ostream &text(std::optional<StringRef> Text) {
    StringRef Raw = Text.value_or("??");
    return Flags.Escape ? Out << printable(Raw) : Out << Raw;
  }

  void frames(ArrayRef<Frame> All, StringRef BeforeCaller) {
    if (All.empty())
      frame(Frame(), "");
    for (const Frame &Each : All)
      frame(Each, &Each == All.begin() ? "" : BeforeCaller);
  }

  void frame(const Frame &At, StringRef Prefix) {
    bool Found = At.Function || At.File;
    if (Flags.PrintNames || likeBinutils())
      Out << Prefix;
    if (Flags.PrintNames)
      text(At.Function) << (!Flags.Pretty              ? "\n"
                            : likeBinutils() && !Found ? " "
                                                       : " at ");
    if (Flags.Verbose)
      return verbose(At);
    text(At.File) << ':';
    if (likeBinutils() && Found && !At.Line) {
      Out << "?\n";
      return;
    }
    Out << At.Line;
    if (Flags.Style == OutputStyle::Llvm)
      Out << ':' << At.Column;
    if (At.Approximate)
      Out << " (approximate)";
    if (Flags.Style == OutputStyle::Gnu && At.Discriminator)
      Out << " (discriminator " << At.Discriminator << ')';
    Out << '\n';
    std::string Source = sourceContext(At, Flags.ContextLines);
    for (StringRef Rest = Source; !Rest.empty(); Rest = Rest.split('\n').second)
      sourceLine(Rest.split('\n').first);
  }

  void sourceLine(StringRef Line) {
    Out << (Flags.Escape ? printableLine(Line) : Line.str()) << '\n';
  }

  void verbose(const Frame &At) {
    Out << "  Filename: ";
    text(At.File) << '\n';
    if (At.StartLine) {
      Out << "  Function start filename: ";
      text(At.StartFile) << "\n  Function start line: " << At.StartLine << '\n';
    }
    if (At.StartAddress && Flags.Style == OutputStyle::Llvm)
      Out << "  Function start address: " << format_hex(*At.StartAddress, 0)
          << '\n';
    Out << "  Line: " << At.Line << "\n  Column: " << At.Column << '\n';
    if (At.Discriminator)
      Out << "  Discriminator: " << At.Discriminator << '\n';
    if (At.Approximate)
      Out << "  Approximate: true\n";
  }

  const SymbolizeFlags &Flags;
  raw_ostream &Out;
};

} // namespace

std::string printableLine(StringRef Line) {
  return join(map_to_vector(split(Line, '\t'), printable), "\t");
}

std::string formatPlain(const Request &Asked, const Answer &Found,
                        const SymbolizeFlags &Flags) {
  SmallString<4096> Text;
  raw_svector_ostream Out(Text);
  PlainWriter Writer(Flags, Out);
  Writer.address(Asked.Address);
  std::visit(Writer, Found);
  if (Flags.Style == OutputStyle::Llvm)
    Out << '\n';
  return std::string(Text);
}

} // namespace fastindex::tool
