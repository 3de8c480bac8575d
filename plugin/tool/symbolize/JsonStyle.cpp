// Keys are written in alphabetical order, as llvm-symbolizer sorts them.

#include "fastindex/support/Text.h"
#include "tool/symbolize/Answer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace fastindex::tool {
namespace {

class JsonWriter {
public:
  JsonWriter(const SymbolizeFlags &Flags, raw_ostream &To)
      : Flags(Flags), Out(To, Flags.Pretty ? 2 : 0) {}

  void reply(const Request &Asked, const Answer *Found, StringRef Failure) {
    Out.objectBegin();
    if (Asked.Address)
      hex("Address", Asked.Address);
    if (const auto *Variable = std::get_if<Global>(Found))
      Out.attributeObject("Data", [&] {
        text("Name", Variable->Name);
        hex("Size", Variable->Size);
        hex("Start", Variable->Start);
      });
    if (!Found)
      Out.attributeObject("Error", [&] { text("Message", Failure); });
    if (const auto *Locals = std::get_if<std::vector<Local>>(Found))
      list("Frame", *Locals, [&](const Local &Each) { local(Each); });
    if (const auto *All = std::get_if<Places>(Found))
      list("Loc", All->Frames, [&](const Frame &Each) { frame(Each, 0); });
    text("ModuleName", Asked.moduleName());
    if (!Asked.Symbol.empty())
      text("SymName", Asked.Symbol);
    if (const auto *Chain = std::get_if<CallChain>(Found))
      list("Symbol", Chain->Frames,
           [&](const Frame &Each) { frame(Each, Flags.ContextLines); });
    Out.objectEnd();
  }

private:
  void text(StringRef Key, std::optional<StringRef> Value) {
    Out.attribute(Key, jsonText(Value.value_or("")));
  }
  void hex(StringRef Key, std::optional<uint64_t> Value) {
    Out.attribute(Key, Value ? "0x" + utohexstr(*Value, /*LowerCase=*/true)
                             : std::string());
  }
  template <class Items, class Writer>
  void list(StringRef Key, const Items &All, Writer Write) {
    Out.attributeArray(Key, [&] {
      for (const auto &Each : All)
        Out.object([&] { Write(Each); });
    });
  }

  void frame(const Frame &At, int ContextLines) {
    if (At.Approximate)
      Out.attribute("Approximate", true);
    Out.attribute("Column", At.Column);
    Out.attribute("Discriminator", At.Discriminator);
    text("FileName", At.File);
    text("FunctionName", At.Function);
    Out.attribute("Line", At.Line);
    if (std::string Source = sourceContext(At, ContextLines); !Source.empty())
      text("Source", Source);
    hex("StartAddress", At.StartAddress);
    text("StartFileName", At.StartFile);
    Out.attribute("StartLine", At.StartLine);
  }

  void local(const Local &Variable) {
    text("DeclFile", Variable.File);
    Out.attribute("DeclLine", int64_t(Variable.Line));
    if (Variable.FrameOffset)
      Out.attribute("FrameOffset", *Variable.FrameOffset);
    text("FunctionName", Variable.Function);
    text("Name", Variable.Name);
    hex("Size", Variable.Size);
    hex("TagOffset", Variable.TagOffset);
  }

  const SymbolizeFlags &Flags;
  json::OStream Out;
};

/// JSON lets U+007F to U+009F stand, which a terminal may obey.
std::string escapeHighControls(StringRef Json) {
  std::string Text;
  for (size_t I = 0; I < Json.size(); ++I) {
    bool IsC1 = Json[I] == '\xc2' && uint8_t(Json[I + 1]) < 0xa0;
    I += IsC1;
    if (IsC1 || Json[I] == '\x7f')
      Text += "\\u00" + toHex(Json.substr(I, 1), /*LowerCase=*/true);
    else
      Text += Json[I];
  }
  return Text;
}

std::string formatReply(const Request &Asked, const Answer *Found,
                        StringRef Failure, const SymbolizeFlags &Flags) {
  std::string Text;
  raw_string_ostream Out(Text);
  // The writer hands over one character at a time.
  Out.SetBuffered();
  JsonWriter(Flags, Out).reply(Asked, Found, Failure);
  Out.flush();
  return Flags.Escape ? escapeHighControls(Text) : Text;
}

} // namespace

std::string formatJson(const Request &Asked, const Answer &Found,
                       const SymbolizeFlags &Flags) {
  return formatReply(Asked, &Found, "", Flags);
}

std::string formatJsonError(const Request &Asked, StringRef Message,
                            const SymbolizeFlags &Flags) {
  return formatReply(Asked, nullptr, Message, Flags);
}

} // namespace fastindex::tool
