#include "tool/Tool.h"
#include "fastindex/support/WorkerPool.h"

using namespace llvm;

namespace fastindex::tool {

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
  setThreadLimit(Chosen.Threads);
  return Chosen;
}

IndexFlags::IndexFlags()
    : Lldb("lldb", cl::desc("Follow the index rules of this LLDB (default 22)"),
           cl::value_desc("version"), cl::init(Rules::NewestLldb),
           cl::cat(flags())),
      SearchPaths("search-path", cl::value_desc("folder"), cl::cat(flags()),
                  cl::desc("Also look here for debug, .dwo and .dwp files")) {}

Expected<BuildOptions> IndexFlags::options() const {
  if (Lldb < Rules::OldestLldb || Lldb > Rules::NewestLldb)
    return createStringError("bad value '%u' for --lldb: expected %u to %u",
                             Lldb.getValue(), Rules::OldestLldb,
                             Rules::NewestLldb);
  return BuildOptions{Rules::forLldb(Lldb)};
}

Expected<IndexInput> IndexFlags::open(StringRef Path) const {
  return IndexInput::open(Path, {SearchPaths.begin(), SearchPaths.end()});
}

} // namespace fastindex::tool
