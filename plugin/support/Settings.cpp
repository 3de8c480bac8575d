#include "fastindex/support/Settings.h"
#include "fastindex/support/Text.h"
#include "support/FeatureTable.h"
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
               Folders Settings::*, Feature>
      Member;
  std::string Meaning;
};

std::vector<Definition> definitions() {
  std::vector<Definition> All = {
      {"cache", &Settings::Cache, "on|off: keep indexes on disk"},
      {"cache-dir", &Settings::CacheDirs,
       "folders, separated by ':'; only the first is written"},
      {"cache-min-size", &Settings::CacheMinSize,
       "the least DWARF that is worth caching, such as 16M"},
      {"cache-max-size", &Settings::CacheMaxSize,
       "the most that the cache folder holds, such as 2G"},
      {"threads", &Settings::Threads, "1 to 1024, or auto for one a core"},
      {"strict", &Settings::Strict,
       "on|off: turn off the features that differ from stock"}};
  for (const FeatureRow &Row : FeatureTable)
    All.push_back({Row.Name, Row.Which, ("on|off: " + Row.Meaning).str()});
  return All;
}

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

template <class T>
const char *parse(StringRef Text, Settings &Into, T Settings::*Member) {
  return parse(Text, Into.*Member);
}
const char *parse(StringRef Text, Settings &Into, Feature Which) {
  bool IsOn = true;
  if (const char *Expected = parse(Text, IsOn))
    return Expected;
  uint64_t Bit = FeatureSet::bit(Which);
  Into.FeaturesOff = IsOn ? Into.FeaturesOff & ~Bit : Into.FeaturesOff | Bit;
  return nullptr;
}

template <class T> std::string show(const Settings &Of, T Settings::*Member) {
  return show(Of.*Member);
}
std::string show(const Settings &Of, Feature Which) {
  return show(!(Of.FeaturesOff & FeatureSet::bit(Which)));
}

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
  for (const Definition &Setting : definitions()) {
    std::string Variable = variableOf(Setting);
    StringRef Value = std::getenv(Variable.c_str());
    if (!Value.trim().empty())
      Problems = joinErrors(std::move(Problems), set(Variable, Value));
  }
  return Problems;
}

std::vector<std::string> Settings::unknownVariables() {
  // These are for the loader and the benchmarks.
  std::vector<std::string> Known = {"FASTINDEX", "FASTINDEX_CORE",
                                    "FASTINDEX_CORPUS"},
                           Messages;
  for (const Definition &Setting : definitions())
    Known.push_back(variableOf(Setting));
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
  for (const Definition &Setting : definitions()) {
    Known.push_back(Setting.Key);
    if (Setting.Key != Wanted)
      continue;
    if (const char *Expected = std::visit(
            [&](auto Member) { return parse(Value.trim(), *this, Member); },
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
  for (const Definition &Setting : definitions())
    Text += formatv("{0,-15} {1}\n", Setting.Key,
                    std::visit([&](auto Member) { return show(*this, Member); },
                               Setting.Member));
  return Text;
}

std::string Settings::help() {
  std::string Text;
  for (const Definition &Setting : definitions())
    Text += formatv("  {0,-15} {1}\n", Setting.Key, Setting.Meaning);
  return Text;
}

} // namespace fastindex
