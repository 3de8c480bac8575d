#include "fastindex/support/Settings.h"
#include "fastindex/support/Text.h"
#include "support/Switch.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <cmath>
#include <unistd.h>
#include <variant>

using namespace llvm;

namespace fastindex {
namespace {

using Folders = std::vector<std::string>;

struct Definition {
  StringLiteral Key;
  std::variant<bool Settings::*, uint64_t Settings::*, unsigned Settings::*,
               Folders Settings::*>
      Member;
  StringLiteral Meaning;
};

constexpr Definition Definitions[] = {
    {"cache", &Settings::Cache, "on|off: keep indexes on disk"},
    {"cache-dir", &Settings::CacheDirs,
     "folders, separated by ':'; only the first is written"},
    {"cache-min-size", &Settings::CacheMinSize,
     "the least DWARF that is worth caching, such as 16M"},
    {"cache-max-size", &Settings::CacheMaxSize,
     "the most that the cache folder holds, such as 2G"},
    {"threads", &Settings::Threads, "1 to 1024, or auto for one a core"},
    {"strict", &Settings::Strict,
     "on|off: turn off function-filter and shared-dwarf, to be just like "
     "stock"},
    {"overlap", &Settings::Overlap,
     "on|off: index while LLDB reads the symbol table"},
    {"inflate", &Settings::Inflate,
     "on|off: inflate compressed sections once, for LLDB too"},
    {"debug-names", &Settings::DebugNames,
     "on|off: index the units that .debug_names leaves out"},
    {"split", &Settings::Split, "on|off: index .dwo and .dwp files"},
    {"function-filter", &Settings::FunctionFilter,
     "on|off: hide functions of other scopes from a qualified lookup"},
    {"type-filter", &Settings::TypeFilter,
     "on|off: hide types of other scopes from a qualified lookup"},
    {"regex-filter", &Settings::RegexFilter,
     "on|off: match regular expressions in parallel"},
    {"read-units", &Settings::ReadUnits,
     "on|off: have LLDB open and read units in parallel"},
    {"skip-units", &Settings::SkipUnits,
     "on|off: skip the units that cannot have a breakpoint's line"},
    {"read-lines", &Settings::ReadLines,
     "on|off: have LLDB read a breakpoint's line tables in parallel"},
    {"interrupt", &Settings::Interrupt, "on|off: let Ctrl-C stop a build"},
    {"symbols", &Settings::Symbols, "on|off: make symbol tables in parallel"},
    {"string-pool", &Settings::StringPool,
     "on|off: put names straight into LLDB's string pool"},
    {"address-map", &Settings::AddressMap,
     "on|off: prepare LLDB's map from address to unit"},
    {"symbol-search", &Settings::SymbolSearch,
     "on|off: for Tab and a regex, demangle only the symbols that can match"},
    {"die-tables", &Settings::DieTables,
     "on|off: make LLDB's table of a unit's DIEs with our reader"},
    {"read-ahead", &Settings::ReadAhead,
     "on|off: make those tables in the background once the program runs"},
    {"first-match", &Settings::FirstMatch,
     "on|off: read one unit for a lookup that ends at its first function"},
    {"nearest-line", &Settings::NearestLine,
     "on|off: skip the units that have only lines beyond a breakpoint's"},
    {"line-tables", &Settings::LineTables,
     "on|off: make LLDB's line tables with our reader"},
    {"shared-dwarf", &Settings::SharedDwarf,
     "on|off: read the shared file of dwz -m, which LLDB cannot"},
};

// Each parser returns what it expected, or null for success.

const char *parse(StringRef Text, bool &Value) {
  std::optional<bool> Parsed = parseSwitch(Text);
  if (!Parsed)
    return "on or off";
  Value = *Parsed;
  return nullptr;
}

const char *parse(StringRef Text, uint64_t &Size) {
  const char *Expected = "a size, such as 4096, 16M or 1.5G";
  double Number = 0;
  if (!Regex("^([0-9]*\\.?[0-9]+) *(([kmgt])i?)?b?$").match(Text.lower()))
    return Expected;
  StringRef Digits =
      Text.take_while([](char C) { return isDigit(C) || C == '.'; });
  StringRef Unit = Text.drop_front(Digits.size()).ltrim();
  if (!to_float(Digits, Number))
    return Expected;
  size_t Power = Unit.empty() ? 0 : StringRef("bkmgt").find(toLower(Unit[0]));
  Number = std::ldexp(Number, static_cast<int>(10 * Power));
  if (Number >= 0x1p63)
    return Expected;
  Size = static_cast<uint64_t>(Number);
  return nullptr;
}

const char *parse(StringRef Text, unsigned &Threads) {
  unsigned Count = 0;
  if (!Text.equals_insensitive("auto") &&
      (Text.getAsInteger(10, Count) || Count > 1024))
    return "a number up to 1024, or auto";
  Threads = Count;
  return nullptr;
}

const char *parse(StringRef Text, Folders &Value) {
  Folders Parsed;
  for (StringRef Folder : split(Text, ':')) {
    if (Folder.trim().empty())
      continue;
    SmallString<128> Path;
    sys::fs::expand_tilde(Folder.trim(), Path);
    // The debugger may change its working directory later.
    if (sys::fs::make_absolute(Path))
      return "an absolute path, as there is no working directory";
    sys::path::remove_dots(Path);
    Parsed.emplace_back(Path);
  }
  if (Parsed.empty())
    return "one or more folders, separated by ':'";
  Value = std::move(Parsed);
  return nullptr;
}

std::string show(bool Value) { return Value ? "on" : "off"; }
std::string show(uint64_t Size) { return formatSize(Size); }
std::string show(unsigned Threads) {
  return Threads ? utostr(Threads) : "auto";
}
std::string show(const Folders &Value) { return printable(join(Value, ":")); }

std::string variableOf(const Definition &Setting) {
  std::string Name = "FASTINDEX_" + Setting.Key.upper();
  replace(Name, '-', '_');
  return Name;
}

} // namespace

Error Settings::readEnvironment() {
  SmallString<128> Default;
  if (sys::path::cache_directory(Default)) {
    // The XDG rules say to ignore an empty or relative value.
    if (!sys::path::is_absolute(Default))
      sys::fs::expand_tilde("~/.cache", Default);
    sys::path::append(Default, "fastindex");
    CacheDirs = {std::string(Default)};
  }
  Error Problems = Error::success();
  for (const Definition &Setting : Definitions) {
    std::string Variable = variableOf(Setting);
    StringRef Value = std::getenv(Variable.c_str());
    if (!Value.trim().empty())
      Problems = joinErrors(std::move(Problems), set(Variable, Value));
  }
  return Problems;
}

std::vector<std::string> Settings::unknownVariables() {
  // The last is for the benchmarks.
  std::vector<std::string> Known = {"FASTINDEX", "FASTINDEX_CORPUS"}, Messages;
  append_range(Known, map_range(Definitions, variableOf));
  for (char **Each = environ; Each && *Each; ++Each) {
    StringRef Name = StringRef(*Each).split('=').first;
    if (!Name.starts_with_insensitive("FASTINDEX_") ||
        is_contained(Known, Name))
      continue;
    auto Distance = [&](StringRef Other) {
      return Name.edit_distance_insensitive(Other);
    };
    const std::string &Nearest = *std::ranges::min_element(Known, {}, Distance);
    constexpr unsigned Near = 4;
    Messages.push_back(
        "the variable " + printable(Name) + " is not known, and has no effect" +
        (Distance(Nearest) <= Near ? "; did you mean " + Nearest + "?" : ""));
  }
  return Messages;
}

Error Settings::set(StringRef Key, StringRef Value) {
  std::string Spelling = Key.trim().lower();
  replace(Spelling, '_', '-');
  StringRef Wanted = Spelling;
  Wanted.consume_front("fastindex-");
  SmallVector<StringRef> Known;
  for (const Definition &Setting : Definitions) {
    Known.push_back(Setting.Key);
    if (Setting.Key != Wanted)
      continue;
    if (const char *Expected = std::visit(
            [&](auto Member) { return parse(Value.trim(), this->*Member); },
            Setting.Member))
      return createStringError("bad value '" + printable(Value) + "' for " +
                               Key + ": expected " + Expected);
    return Error::success();
  }
  return createStringError("no setting is named '" + printable(Key) +
                           "'; there are " + join(Known, ", "));
}

std::string Settings::describe() const {
  std::string Text;
  for (const Definition &Setting : Definitions)
    Text += formatv("{0,-15} {1}\n", Setting.Key,
                    std::visit([&](auto Member) { return show(this->*Member); },
                               Setting.Member));
  return Text;
}

std::string Settings::help() {
  std::string Text;
  for (const Definition &Setting : Definitions)
    Text += formatv("  {0,-15} {1}\n", Setting.Key, Setting.Meaning);
  return Text;
}

} // namespace fastindex
