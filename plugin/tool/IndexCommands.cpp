// `fastindex dump` and `fastindex lookup`.

#include "fastindex/index/RegexSearch.h"
#include "fastindex/support/Text.h"
#include "tool/Tool.h"

using namespace llvm;

namespace fastindex::tool {

static Expected<std::shared_ptr<const Index>> indexFile(const IndexFlags &Flags,
                                                        StringRef Path) {
  Expected<BuildOptions> Options = Flags.options();
  if (!Options)
    return Options.takeError();
  Expected<IndexInput> Input = Flags.open(Path);
  if (!Input)
    return Input.takeError();
  Progress Meter;
  return Input->build(*Options, Meter);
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
  IndexFlags Flags;
  if (Error E =
          start(Args, "Prints the index as LLDB's `image dump symfile` does\n")
              .takeError())
    return E;
  std::shared_ptr<const Index> Names;
  if (Error E = indexFile(Flags, Path).moveInto(Names))
    return E;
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
  std::shared_ptr<const Index> Names;
  if (Error E = indexFile(Flags, Path).moveInto(Names))
    return E;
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
