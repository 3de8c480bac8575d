// LLVM's `cl` cannot say that the last of two flags wins, or take `-aife FILE`,
// so these flags go through getopt.

#include "tool/symbolize/Flags.h"
#include "fastindex/support/Text.h"
#include "tool/symbolize/GnuDemangler.h"
#include "tool/symbolize/Request.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include <getopt.h>

using namespace llvm;

namespace fastindex::tool {
namespace {

enum class Audience : uint8_t { All, Llvm, Gnu };
using enum Audience;

struct Flag {
  const char *Name;
  char Letter;
  Audience For;
  /// What its value is called, in brackets if it may be left out.
  StringRef Value;
  /// Empty for an alias, and for what is always so.
  StringRef Help;
  /// Returns whether the value is good. Null if the flag is not supported.
  bool (*Apply)(SymbolizeFlags &F, StringRef V);
};

#define DOES(...)                                                              \
  []([[maybe_unused]] SymbolizeFlags &F, [[maybe_unused]] StringRef V) {       \
    __VA_ARGS__;                                                               \
    return true;                                                               \
  }

template <class T>
bool choose(T &Target, StringRef Value,
            std::initializer_list<std::pair<StringRef, T>> Choices) {
  for (auto [Name, Choice] : Choices)
    if (Value.equals_insensitive(Name)) {
      Target = Choice;
      return true;
    }
  return false;
}

bool setInlines(SymbolizeFlags &F, StringRef V) {
  return choose(F.Inlines, V, {{"", true}, {"true", true}, {"false", false}});
}

bool setNames(SymbolizeFlags &F, StringRef V) {
  using enum NameStyle;
  return choose(
      F.Lookup.Names, V,
      {{"", Linkage}, {"linkage", Linkage}, {"short", Short}, {"none", None}});
}

bool setStyle(SymbolizeFlags &F, StringRef V) {
  using S = OutputStyle;
  return choose(F.Style, V,
                {{"LLVM", S::Llvm}, {"GNU", S::Gnu}, {"JSON", S::Json}});
}

bool setColor(SymbolizeFlags &F, StringRef V) {
  return choose(
      F.Color, V,
      {{"", true}, {"always", true}, {"never", false}, {"auto", std::nullopt}});
}

bool setGnuDemangling(SymbolizeFlags &F, StringRef V) {
  F.Lookup.Demangle = true;
  if (!V.empty())
    F.DemangleStyle = V;
  return isGnuStyle(F.DemangleStyle);
}

// clang-format off
const Flag Table[] = {
  {"obj", 0, Llvm, "FILE", "the module; else each request names its own (-e)",
   DOES(F.Object = V)},
  {"exe", 'e', Llvm, "FILE", "", DOES(F.Object = V)},
  {"exe", 'e', Gnu, "FILE", "the module (default a.out)", DOES(F.Object = V)},
  {"build-id", 0, Llvm, "HEX", "the module, by its build id",
   DOES(F.BuildId = normalBuildId(V); if (F.BuildId.empty()) return false)},
  {"section", 'j', Gnu, "NAME", "addresses count from this section",
   DOES(F.Section = V)},
  // GNU's tool has no other flag that this is the start of.
  {"s", 'j', Gnu, "NAME", "", DOES(F.Section = V)},
  {"target", 'b', Gnu, "NAME", "the format that the module must have",
   DOES(F.Format = V)},
  {"default-arch", 0, Llvm, "ARCH", "the part of a universal Mach-O file",
   DOES(F.Lookup.Search.Arch = V)},
  {"adjust-vma", 0, Llvm, "OFFSET", "subtract this from each address",
   DOES(if (V.getAsInteger(0, F.AdjustVma)) return false)},
  {"relative-address", 0, Llvm, "", "addresses count from a PE image's base",
   DOES(F.RelativeAddresses = true)},
  {"addresses", 'a', All, "", "print each address first",
   DOES(F.PrintAddress = true)},
  {"print-address", 0, Llvm, "", "", DOES(F.PrintAddress = true)},
  {"functions", 'f', Gnu, "", "print names", setNames},
  {"functions", 'f', Llvm, "[KIND]", "print names: linkage, short or none",
   setNames},
  {"demangle", 'C', Gnu, "[STYLE]",
   "demangle: auto, gnu-v3, java, gnat, dlang, rust", setGnuDemangling},
  {"recurse-limit", 'R', Gnu, "", "", DOES(F.LimitsRecursion = true)},
  {"recursion-limit", 'R', Gnu, "", "", DOES(F.LimitsRecursion = true)},
  {"no-recurse-limit", 'r', Gnu, "", "also demangle long and deep names",
   DOES(F.LimitsRecursion = false)},
  {"no-recursion-limit", 'r', Gnu, "", "", DOES(F.LimitsRecursion = false)},
  {"demangle", 'C', Llvm, "", "demangle names", DOES(F.Lookup.Demangle = true)},
  {"no-demangle", 0, Llvm, "", "do not", DOES(F.Lookup.Demangle = false)},
  {"inlines", 'i', All, "", "print inlined frames", setInlines},
  {"no-inlines", 0, Llvm, "", "do not", DOES(F.Inlines = false)},
  {"inlining", 0, Llvm, "[BOOL]", "", setInlines},
  {"basenames", 's', All, "", "print files without folders",
   DOES(F.Lookup.Paths = PathStyle::BaseName)},
  {"relativenames", 0, Llvm, "", "print files without the build folder",
   DOES(F.Lookup.Paths = PathStyle::Relative)},
  {"output-style", 0, Llvm, "STYLE", "LLVM, GNU or JSON", setStyle},
  {"pretty-print", 'p', All, "", "one line for each frame; indented JSON",
   DOES(F.Pretty = true)},
  {"verbose", 0, Llvm, "", "also print where each function starts",
   DOES(F.Verbose = true)},
  {"print-source-context-lines", 0, Llvm, "N", "print N lines of source",
   DOES(if (V.getAsInteger(0, F.ContextLines)) return false)},
  {"skip-line-zero", 0, Llvm, "", "for line 0, print the line before",
   DOES(F.Lookup.SkipLineZero = true)},
  {"untag-addresses", 0, Llvm, "", "", DOES(F.Lookup.Untag = true)},
  {"no-untag-addresses", 0, Llvm, "", "keep the tags in symbols' addresses",
   DOES(F.Lookup.Untag = false)},
  {"debug-file-directory", 0, Llvm, "DIR", "look for build ids here",
   DOES(F.Lookup.Search.DebugDirs.push_back(V.str()))},
  {"fallback-debug-path", 0, Llvm, "DIR", "look for debuglinks' files here",
   DOES(F.Lookup.Search.DebugLinkRoot = V)},
  {"dwp", 0, Llvm, "FILE", "the package of split units",
   DOES(F.Lookup.Search.Package = V)},
  {"dsym-hint", 0, Llvm, "DIR", "a .dSYM bundle",
   DOES(F.Lookup.Search.DsymBundles.push_back(V.str()))},
  {"debuginfod", 0, Llvm, "", "download debug files from DEBUGINFOD_URLS",
   DOES(F.Debuginfod = true)},
  {"no-debuginfod", 0, Llvm, "", "do not, even if that is set",
   DOES(F.Debuginfod = false)},
  {"show-search", 0, All, "", "list the debug files looked for, on stderr",
   DOES(F.ShowSearch = true)},
  {"cache-size", 0, Llvm, "BYTES", "close modules beyond this much memory",
   DOES(if (V.getAsInteger(0, F.CacheSize)) return false)},
  {"filter-markup", 0, Llvm, "", "symbolize the markup in the text on stdin",
   DOES(F.Reads = InputKind::Markup)},
  {"color", 0, Llvm, "[WHEN]", "for markup: always, auto or never", setColor},
  {"filter-log", 0, Llvm, "", "symbolize a sanitizer's log or a backtrace",
   DOES(F.Reads = InputKind::Log)},
  {"xray-map", 0, Llvm, "[FILE]", "print the functions of XRay ids, or of all",
   DOES(F.XRayMap = true; if (!V.empty()) F.Object = V)},
  {"stats", 0, Llvm, "", "at the end, count what was built, on stderr",
   DOES(F.Stats = true)},
  {"help", 'h', All, "", "print this", DOES(F.Help = true)},
  {"version", 'v', All, "", "print the version", DOES(F.Version = true)},
  {"help", 'H', Gnu, "", "", DOES(F.Help = true)},
  {"version", 'V', Gnu, "", "", DOES(F.Version = true)},
  {"disable-gsym", 0, Llvm, "", "", DOES()},

  {"dia", 0, Llvm, "", "", nullptr},
  {"gsym-file-directory", 0, Llvm, "DIR", "", nullptr},
};
// clang-format on

#undef DOES

auto flagsOf(Dialect Speaks) {
  Audience Other = Speaks == Dialect::GnuAddr2Line ? Llvm : Gnu;
  return make_filter_range(
      Table, [Other](const Flag &Each) { return Each.For != Other; });
}

/// The letters of LLVM's tools that take no value.
constexpr StringLiteral Switches = "aCfhipsv";

/// Whether the word after \p Argument is its value, as in `-Ce FILE`.
bool takesNextWord(StringRef Argument, Dialect Speaks) {
  auto Needy = make_filter_range(flagsOf(Speaks), [](const Flag &Each) {
    return !Each.Value.empty() && !Each.Value.starts_with('[');
  });
  if (Argument.consume_front("--"))
    return any_of(Needy,
                  [&](const Flag &Each) { return Argument == Each.Name; });
  return Argument.consume_front("-") && Argument.ltrim(Switches) == "e";
}

/// Spells the `-x=value` flags of LLVM's tools as getopt understands them. One
/// may end a group, as in `-sCe=FILE`.
void respell(StringRef Argument, std::vector<std::string> &To) {
  auto [Group, Value] = Argument.split('=');
  std::string Long;
  if (Group != Argument) {
    if ((Value == "true" || Value == "false") && Group.consume_back("demangle"))
      Long = Value == "true" ? "--demangle" : "--no-demangle";
    else if (Group.consume_back("e"))
      Long = ("--exe=" + Value).str();
    else if (Group.consume_back("f"))
      Long = ("--functions=" + Value).str();
  }
  if (Long.empty() || Group.rtrim(Switches) != "-") {
    To.emplace_back(Argument);
    return;
  }
  if (Group != "-")
    To.emplace_back(Group);
  To.push_back(Long);
}

Error applyFlags(SymbolizeFlags &To, SmallVectorImpl<const char *> &Argv) {
  auto CodeOf = [](const Flag &Each) {
    return Each.Letter ? Each.Letter : 256 + int(&Each - Table);
  };
  // Keeps requests in their places, and tells a missing value from a bad flag.
  std::string Letters = "-:";
  std::vector<option> Options;
  for (const Flag &Each : flagsOf(To.Speaks)) {
    int Takes = Each.Value.empty()            ? no_argument
                : Each.Value.starts_with('[') ? optional_argument
                                              : required_argument;
    // A second letter for a flag must not make its prefixes ambiguous.
    if (none_of(Options, [&](const option &Known) {
          return StringRef(Known.name) == Each.Name;
        }))
      Options.push_back({Each.Name, Takes, nullptr, CodeOf(Each)});
    if (Each.Letter)
      Letters += {Each.Letter, ':'};
    if (Each.Letter && Takes != required_argument)
      Letters.pop_back();
  }
  Options.push_back({});

  while (true) {
    size_t Place = optind;
    int Code = getopt_long(int(Argv.size()), const_cast<char **>(Argv.data()),
                           Letters.c_str(), Options.data(), nullptr);
    if (Code == -1)
      break;
    StringRef Typed = Argv[Place], Value = optarg;
    if (Code == 1) {
      if (!Value.empty())
        To.Requests.emplace_back(Value);
      continue;
    }
    if (Code == ':')
      return createStringError("'" + Typed + "' needs a value");
    auto Known = flagsOf(To.Speaks);
    auto Found =
        find_if(Known, [&](const Flag &Each) { return CodeOf(Each) == Code; });
    if (Found == Known.end())
      return createStringError("unknown argument '" + Typed + "'");
    if (!Found->Apply)
      return createStringError(Twine("--") + Found->Name + " is not supported");
    if (!Found->Apply(To, Value))
      return createStringError("bad value '" + Value + "' for --" +
                               Found->Name);
  }
  To.Requests.insert(To.Requests.end(), Argv.begin() + optind, Argv.end());
  return Error::success();
}

} // namespace

Error SymbolizeFlags::parse(ArrayRef<const char *> Args) {
  StringRef Name = sys::path::filename(Args[0]);
  ToolName = Name == "symbolize" ? "fastindex symbolize" : Args[0];
  const char *Variable = "LLVM_SYMBOLIZER_OPTS";
  if (Name.contains("addr2line")) {
    bool IsLlvm = Name.contains("llvm-addr2line");
    Speaks = IsLlvm ? Dialect::LlvmAddr2Line : Dialect::GnuAddr2Line;
    Variable = IsLlvm ? "LLVM_ADDR2LINE_OPTS" : nullptr;
    Object = IsLlvm ? "" : "a.out";
    Style = OutputStyle::Gnu;
    Lookup.Names = NameStyle::None;
    Inlines = Lookup.Demangle = Lookup.Untag = false;
  }

  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Argv;
  if (const char *Extra = Variable ? std::getenv(Variable) : nullptr)
    cl::TokenizeGNUCommandLine(Extra, Saver, Argv);
  append_range(Argv, Args.drop_front());
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Argv))
    return E;
  std::vector<std::string> Words = {ToolName};
  bool IsValue = false;
  for (StringRef Each : Argv) {
    // To GNU's tool, `-e=a` names the file `=a`.
    if (IsValue || Speaks == Dialect::GnuAddr2Line)
      Words.emplace_back(Each);
    else
      respell(Each, Words);
    IsValue = !IsValue && takesNextWord(Each, Speaks);
  }
  Argv.clear();
  for (const std::string &Word : Words)
    Argv.push_back(Word.c_str());

  std::vector<std::string> DefaultDirs =
      std::exchange(Lookup.Search.DebugDirs, {});
  if (Error E = applyFlags(*this, Argv))
    return E;
  if (Lookup.Search.DebugDirs.empty())
    Lookup.Search.DebugDirs = DefaultDirs;
  PrintNames = Lookup.Names != NameStyle::None;
  // Even without names, GNU addr2line shows whether it found a symbol.
  if (Speaks == Dialect::GnuAddr2Line) {
    Lookup.Names = NameStyle::Linkage;
    Lookup.SymbolsOutrank = false;
    Lookup.Demangler = gnuDemangler(DemangleStyle, LimitsRecursion);
    Debuginfod = false;
  }
  Lookup.Declarations = Verbose || Style == OutputStyle::Json;
  if (!Object.empty() && !BuildId.empty())
    return createStringError("cannot specify both --build-id and --obj");
  if (Reads != InputKind::Requests && !Requests.empty())
    return createStringError(
        "a filter reads standard input, and takes no argument such as '" +
        Requests.front() + "'");
  return Error::success();
}

void SymbolizeFlags::warn(const Twine &Message) const {
  errs() << ToolName + ": warning: " + printable(Message.str()) + "\n";
}

void SymbolizeFlags::printHelp(raw_ostream &Out) const {
  Out << "usage: " << ToolName << " [FLAG]... [REQUEST]...\n\n"
      << "Turns addresses into names and lines. Without requests, reads them "
         "from stdin.\nA request is "
      << (Speaks == Dialect::GnuAddr2Line
              ? "a hexadecimal address"
              : "[CODE|DATA|FRAME] [MODULE] ADDRESS")
      << "; SYMBOL[+OFFSET] also works.\n\n";
  for (const Flag &Each : flagsOf(Speaks)) {
    if (Each.Help.empty())
      continue;
    std::string Usage =
        Each.Letter ? std::string{'-', Each.Letter, ','} : "   ";
    Usage.append(" --").append(Each.Name);
    StringRef Value = Each.Value;
    if (!Value.empty())
      Usage.append(Value.consume_front("[") ? "[=" : "=").append(Value);
    Out << left_justify(Usage, 35) << Each.Help << '\n';
  }
}

} // namespace fastindex::tool
