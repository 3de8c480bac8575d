#include "tool/Tool.h"
#include "fastindex/support/Text.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace fastindex::tool {

Expected<std::string> findInstalled(StringRef What, StringRef InPrefix) {
  SmallString<128> Path(sys::fs::getMainExecutable(nullptr, nullptr));
  sys::path::append(Path, "..", "..", InPrefix);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  if (!sys::fs::exists(Path))
    return createStringError(What + " is missing: expected it at " + Path);
  return Path.str().str();
}

cl::OptionCategory &flags() {
  static cl::OptionCategory Category("fastindex options");
  return Category;
}

Expected<Settings> start(Arguments Args, StringRef Overview) {
  std::string Name = std::string("fastindex ") + Args[0], Problem;
  std::vector<const char *> Argv = Args.vec();
  Argv[0] = Name.c_str();
  cl::HideUnrelatedOptions(flags());
  raw_string_ostream Problems(Problem);
  if (!cl::ParseCommandLineOptions(static_cast<int>(Argv.size()), Argv.data(),
                                   Overview, &Problems))
    return createStringError(Problem.empty()
                                 ? "see '" + Name + " --help'"
                                 : StringRef(Problem).rtrim().str());
  Settings Chosen;
  if (Error E = Chosen.readEnvironment())
    return E;
  for (const std::string &Message : Settings::unknownVariables())
    errs() << "fastindex: warning: " << printable(Message) << '\n';
  setThreadLimit(Chosen.Threads);
  return Chosen;
}

IndexFlags::IndexFlags()
    : Lldbs("lldb",
            cl::desc("Follow the index rules of this LLDB (default 22); build "
                     "takes several"),
            cl::value_desc("version"), cl::CommaSeparated, cl::cat(flags())),
      SearchPaths("search-path", cl::value_desc("folder"), cl::cat(flags()),
                  cl::desc("Also look here for debug, .dwo and .dwp files")) {}

Expected<std::vector<unsigned>> IndexFlags::lldbs() const {
  std::vector<unsigned> Versions;
  for (StringRef Typed : Lldbs) {
    // People also type `lldb-19` and `19.1.7`.
    StringRef Text = Typed.trim();
    Text.consume_front("lldb-");
    unsigned Major = 0;
    if (Text.split('.').first.getAsInteger(10, Major) ||
        Major < Rules::OldestLldb || Major > Rules::NewestLldb)
      return createStringError(
          "bad value '" + Typed + "' for --lldb: expected " +
          Twine(Rules::OldestLldb) + " to " + Twine(Rules::NewestLldb));
    if (!is_contained(Versions, Major))
      Versions.push_back(Major);
  }
  if (Versions.empty())
    Versions.push_back(Rules::DefaultLldb);
  return Versions;
}

Expected<BuildOptions> IndexFlags::options() const {
  Expected<std::vector<unsigned>> Versions = lldbs();
  if (!Versions)
    return Versions.takeError();
  if (Versions->size() > 1)
    return createStringError(
        "only 'fastindex build' takes several versions for --lldb");
  return BuildOptions{Rules::forLldb(Versions->front())};
}

Expected<IndexInput> IndexFlags::open(StringRef Path) const {
  return IndexInput::open(Path, searchPaths());
}

} // namespace fastindex::tool
