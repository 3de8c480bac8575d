// `fastindex dump` and `fastindex lookup`.

#include "fastindex/dwarf/UnitReader.h"
#include "fastindex/index/RegexSearch.h"
#include "fastindex/support/Text.h"
#include "tool/Tool.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace fastindex::tool {

namespace {

struct IndexedFile {
  IndexInput Input;
  std::shared_ptr<const Index> Names;
};

} // namespace

static Expected<IndexedFile> indexFile(const IndexFlags &Flags,
                                       StringRef Path) {
  BuildOptions Options;
  IndexedFile Made;
  Progress Meter;
  if (Error E = Flags.options().moveInto(Options))
    return E;
  if (Error E = Flags.open(Path).moveInto(Made.Input))
    return E;
  if (Error E = Made.Input.join())
    return E;
  if (Error E = Made.Input.build(Options, Meter).moveInto(Made.Names))
    return E;
  return Made;
}

/// Its source file, or else its `.dwo`. Empty if it has neither.
static Expected<std::string> nameOf(const UnitTable &File, const Unit &U) {
  AbbrevTable Abbrevs;
  const Sections &Data = File.sections();
  uint64_t RootCode =
      Cursor(Data[U.Section], U.FirstDie, Data.LittleEndian).uleb();
  if (Error E = Abbrevs.parseUpTo(RootCode, Data, U.AbbrevOffset, U.Params))
    return E;
  Expected<UnitReader> Reader = UnitReader::create(File, U, Abbrevs);
  if (!Reader)
    return Reader.takeError();
  FormValue Name;
  if (Error E =
          Reader
              ->readDie(U.FirstDie,
                        [&](dw::Attribute Which, const FormValue &Value) {
                          if (Which == dw::DW_AT_name ||
                              (!Name.Form && (Which == dw::DW_AT_dwo_name ||
                                              Which == dw::DW_AT_GNU_dwo_name)))
                            Name = Value;
                        })
              .takeError())
    return E;
  Expected<const char *> Text = Reader->string(Name, U.FirstDie);
  if (!Text)
    return Text.takeError();
  return *Text ? *Text : "";
}

static Error printUnits(const IndexedFile &From) {
  Expected<Sections> Data = From.Input.load(DieSections);
  auto File = Data ? UnitTable::create(std::move(*Data)) : Data.takeError();
  if (!File)
    return File.takeError();
  ArrayRef<Unit> Units = (*File)->units();
  std::vector<uint64_t> Rows(Units.size());
  auto Count = [&](const Row &Each) {
    if (Each.Skeleton < Units.size())
      ++Rows[Each.Skeleton];
    else if (const Unit *In = Each.Ref.file() || Each.Ref.inTypes()
                                  ? nullptr
                                  : (*File)->unitContaining(Each.Ref.offset()))
      ++Rows[(*File)->indexOf(*In)];
  };
  for (Table Which : AllTables)
    if (Error E = From.Names->forEachName(
            tableSet(Which), [&](const IndexedName &Name) {
              return From.Names->forEachRow(Name, Which, Count);
            }))
      return E;
  for (auto [U, Own] : zip(Units, Rows)) {
    Expected<std::string> Name = nameOf(**File, U);
    if (!Name)
      return Name.takeError();
    outs() << json::Object{{"name", jsonText(*Name)},
                           {"bytes", U.size()},
                           {"rows", Own}}
           << '\n';
  }
  return Error::success();
}

static Error printRows(const Index &Names, const IndexedName &Name,
                       Table Which) {
  std::string Text = printable(Name.Text);
  return Names.forEachRow(Name, Which, [&](const Row &Each) {
    outs() << Each.Ref.str() << " \"" << Text << "\"\n";
  });
}

Expected<int> runDump(Arguments Args) {
  cl::opt<std::string> Path(cl::Positional, cl::Required, cl::desc("FILE"),
                            cl::cat(flags()));
  cl::opt<bool> Units(
      "units",
      cl::desc("Print each unit's name, bytes and rows instead, as JSON lines"),
      cl::cat(flags()));
  IndexFlags Flags;
  if (Error E =
          start(Args, "Prints the index as LLDB's `image dump symfile` does\n")
              .takeError())
    return E;
  Expected<IndexedFile> File = indexFile(Flags, Path);
  if (!File)
    return File.takeError();
  const Index *Names = File->Names.get();
  if (Units) {
    if (Error E = printUnits(*File))
      return E;
    return 0;
  }
  outs() << "Manual DWARF index for '" << printable(Path) << "':";
  for (Table Which : AllTables) {
    outs() << '\n' << tableTitle(Which) << ":\n";
    if (Error E =
            Names->forEachName(tableSet(Which), [&](const IndexedName &Name) {
              return printRows(*Names, Name, Which);
            }))
      return E;
  }
  return 0;
}

Expected<int> runLookup(Arguments Args) {
  cl::opt<std::string> Path(cl::Positional, cl::Required, cl::desc("FILE"),
                            cl::cat(flags()));
  cl::opt<std::string> Text(cl::Positional, cl::Required, cl::desc("NAME"),
                            cl::cat(flags()));
  cl::opt<bool> IsRegex("regex",
                        cl::desc("NAME is a POSIX extended expression"),
                        cl::cat(flags()));
  IndexFlags Flags;
  if (Error E =
          start(Args,
                "Prints the rows of a name; exits with 1 if there are none\n")
              .takeError())
    return E;
  Expected<IndexedFile> File = indexFile(Flags, Path);
  if (!File)
    return File.takeError();
  const Index *Names = File->Names.get();
  std::vector<IndexedName> Matches(1);
  if (Error E = IsRegex
                    ? searchNames(*Names, EveryTable, Text).moveInto(Matches)
                    : Names->find(Text).moveInto(Matches[0]))
    return E;
  sort(Matches, [](auto &A, auto &B) { return A.Text < B.Text; });

  bool Found = false;
  for (Table Which : AllTables) {
    if (none_of(Matches,
                [&](auto &Name) { return Name.Tables & tableSet(Which); }))
      continue;
    outs() << (std::exchange(Found, true) ? "\n" : "") << tableTitle(Which)
           << ":\n";
    for (const IndexedName &Name : Matches)
      if (Error E = printRows(*Names, Name, Which))
        return E;
  }
  if (!Found)
    errs() << "fastindex: no name matches '" << printable(Text) << "'\n";
  return Found ? 0 : 1;
}

} // namespace fastindex::tool
