// libfastindex.so. It imports nothing from LLDB, so it loads into any version,
// and then opens the core that was built for that version and its C++ library.

#include "support/Switch.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <vector>

namespace {

using StartFunction = bool (*)(void *Debugger, bool IsLastChance);

/// The major versions of the cores that may fit, the likeliest first.
std::vector<unsigned> versionsToTry(void *Lldb) {
  unsigned Major = 0, Minor = 0;
  if (const char *Forced = std::getenv("FASTINDEX_CORE");
      Forced && std::sscanf(Forced, "%u", &Major) == 1)
    return {Major};
  auto GetVersion = reinterpret_cast<const char *(*)()>(
      dlsym(Lldb, "_ZN4lldb10SBDebugger16GetVersionStringEv"));
  const char *Version =
      GetVersion ? std::strstr(GetVersion(), "lldb version ") : nullptr;
  if (!Version ||
      std::sscanf(Version, "lldb version %u.%u", &Major, &Minor) != 2)
    return {};
  // A snapshot has the number of the next release, and may still be the last.
  return Minor ? std::vector{Major} : std::vector{Major, Major - 1};
}

/// What ends the name of a core for its C++ library, or null. The library shows
/// in the mangled name of a method that takes a shared pointer.
const char *librarySuffix(void *Lldb) {
  if (dlsym(Lldb, "_ZN4lldb10SBDebugger12SetErrorFileESt10shared_ptrIN12lldb_"
                  "private4FileEE"))
    return "";
  if (dlsym(Lldb, "_ZN4lldb10SBDebugger12SetErrorFileENSt3__110shared_"
                  "ptrIN12lldb_private4FileEEE"))
    return "-libcxx";
  return nullptr;
}

/// Starts a core, or says why not.
std::string start(void *Debugger, void *Caller) {
  // Python loads liblldb locally, which hides its symbols from the core.
  Dl_info Host, Self;
  void *Lldb =
      dladdr(Caller, &Host)
          ? dlopen(Host.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL)
          : nullptr;
  if (!Lldb)
    Lldb = RTLD_DEFAULT;
  std::vector<unsigned> Versions = versionsToTry(Lldb);
  if (Versions.empty())
    return "cannot tell which version this LLDB is";
  const char *Suffix = librarySuffix(Lldb);
  if (!Suffix)
    return "this LLDB is built with neither libstdc++ nor libc++";

  if (!dladdr(reinterpret_cast<void *>(&start), &Self))
    return "cannot find the plugin's own file";
  std::error_code Problem;
  std::filesystem::path Folder =
      std::filesystem::canonical(Self.dli_fname, Problem).parent_path() /
      "fastindex";
  auto CoreFor = [&](unsigned Major) {
    return Folder / ("core-" + std::to_string(Major) + Suffix + ".so");
  };
  unsigned Stated = Versions.front();
  std::erase_if(Versions, [&](unsigned Major) {
    return !std::filesystem::exists(CoreFor(Major), Problem);
  });
  if (Versions.empty())
    return "LLDB " + std::to_string(Stated) +
           " is not supported by this build (no " + CoreFor(Stated).string() +
           ")";
  for (unsigned Major : Versions) {
    bool IsLast = Major == Versions.back();
    void *Handle = dlopen(CoreFor(Major).c_str(), RTLD_NOW | RTLD_LOCAL);
    void *Start = Handle ? dlsym(Handle, "fastindexStart") : nullptr;
    if (!Start && IsLast)
      return dlerror();
    if (Start && reinterpret_cast<StartFunction>(Start)(Debugger, IsLast))
      break;
  }
  return "";
}

} // namespace

/// `bool lldb::PluginInitialize(lldb::SBDebugger)`, whose argument is passed by
/// address. It never returns false, which would abort a batch script.
[[gnu::visibility("default")]] bool pluginInitialize(void *Debugger) asm(
    "_ZN4lldb16PluginInitializeENS_10SBDebuggerE");

bool pluginInitialize(void *Debugger) {
  const char *Switch = std::getenv("FASTINDEX");
  std::optional<bool> Enabled =
      Switch && *Switch ? fastindex::parseSwitch(Switch) : true;
  if (Enabled == false)
    return true;
  std::string Problem = Enabled ? start(Debugger, __builtin_return_address(0))
                                : std::string("bad value '") + Switch +
                                      "' for FASTINDEX: expected on or off";
  // A path or a variable must not drive the terminal.
  std::ranges::replace_if(
      Problem, [](unsigned char C) { return std::iscntrl(C); }, '?');
  if (!Problem.empty())
    std::fprintf(stderr, "fastindex: %s; LLDB runs as stock\n",
                 Problem.c_str());
  return true;
}
