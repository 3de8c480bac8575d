// `fastindex bench`: hands over to the script that `perf/bench.py` also runs.

#include "tool/Tool.h"
#include <unistd.h>

using namespace llvm;

namespace fastindex::tool {

Expected<int> runBench(Arguments Args) {
  std::string Script, Plugin;
  if (Error E = joinErrors(
          findInstalled("the benchmark", "share/fastindex/regression_run.py")
              .moveInto(Script),
          findInstalled("the plugin", "lib/libfastindex.so").moveInto(Plugin)))
    return E;
  // -B: nothing is written into the installation.
  std::vector<const char *> Argv = {"python3", "-B", Script.c_str(), "--plugin",
                                    Plugin.c_str()};
  append_range(Argv, Args.drop_front());
  Argv.push_back(nullptr);
  execvp(Argv[0], const_cast<char **>(Argv.data()));
  return createStringError("'fastindex bench' needs python3: " +
                           errnoAsErrorCode().message());
}

} // namespace fastindex::tool
