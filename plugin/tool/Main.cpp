#include "fastindex/support/Text.h"
#include "tool/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace fastindex;
using namespace fastindex::tool;

namespace {

struct Command {
  StringLiteral Name, Summary;
  Expected<int> (*Run)(Arguments);
};

constexpr Command Commands[] = {
    {"doctor", "try the plugin in each LLDB on this machine", runDoctor},
    {"build", "fill the cache ahead of time", runBuild},
    {"bench", "time LLDB with and without the plugin", runBench},
    {"cache", "show, prune or clear the cache", runCache},
    {"dump", "print a file's index", runDump},
    {"lookup", "print the rows of one name", runLookup},
    {"symbolize", "turn addresses into names and lines", runSymbolize},
};

void printUsage(raw_ostream &Out) {
  Out << "usage: fastindex COMMAND [--help] ...\n\n";
  for (const Command &Each : Commands)
    Out << "  " << left_justify(Each.Name, 11) << Each.Summary << '\n';
}

Expected<int> dispatch(Arguments Args) {
  if (!Args.empty() && isSymbolizerName(Args[0]))
    return runSymbolize(Args);
  if (Args.size() < 2) {
    printUsage(errs());
    return 2;
  }
  StringRef Name = Args[1];
  for (const Command &Each : Commands)
    if (Each.Name == Name)
      return Each.Run(Args.drop_front());
  if (Name == "--version")
    outs() << "fastindex " FASTINDEX_VERSION "\n";
  else if (Name == "--help" || Name == "-h" || Name == "help")
    printUsage(outs());
  else if (is_contained({"status", "verify", "set"}, Name))
    return createStringError(
        "'fastindex " + Name +
        "' is an LLDB command: type it at the (lldb) prompt, after 'plugin "
        "load'. In a shell, try 'fastindex doctor'");
  else
    return createStringError("no command is named '" + Name +
                             "'; see 'fastindex --help'");
  return 0;
}

} // namespace

int main(int Argc, const char **Argv) {
  Expected<int> Status = dispatch({Argv, Argv + Argc});
  outs().flush();
  if (Status && outs().has_error())
    Status = createStringError("cannot write the output: " +
                               outs().error().message());
  outs().clear_error();
  if (Status)
    return *Status;
  std::string Message = toString(Status.takeError());
  for (StringRef Line : split(Message, '\n'))
    errs() << "fastindex: error: " << printable(Line) << '\n';
  return 2;
}
