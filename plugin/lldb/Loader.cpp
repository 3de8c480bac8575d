// libfastindex.so. It imports nothing from LLDB, so it loads into any version,
// and then opens the core that was built for that version.

#include "support/Switch.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <filesystem>

namespace {

using StartFunction = void (*)(void *Debugger);

/// Starts the core, or says why not.
std::string start(void *Debugger, void *Caller) {
  // Python loads liblldb locally, which hides its symbols from the core.
  Dl_info Host, Self;
  void *Lldb =
      dladdr(Caller, &Host)
          ? dlopen(Host.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL)
          : nullptr;
  auto GetVersion = reinterpret_cast<const char *(*)()>(dlsym(
      Lldb ? Lldb : RTLD_DEFAULT, "_ZN4lldb10SBDebugger16GetVersionStringEv"));
  std::string_view Version = GetVersion ? GetVersion() : "";
  constexpr std::string_view Prefix = "lldb version ";
  size_t At = Version.find(Prefix);
  if (At == std::string_view::npos)
    return "cannot tell which version this LLDB is";
  Version.remove_prefix(At + Prefix.size());
  std::string Major(Version.substr(0, Version.find_first_not_of("0123456789")));

  if (!dladdr(reinterpret_cast<void *>(&start), &Self))
    return "cannot find the plugin's own file";
  std::error_code Problem;
  std::filesystem::path Core =
      std::filesystem::canonical(Self.dli_fname, Problem).parent_path() /
      "fastindex" / ("core-" + Major + ".so");
  if (!std::filesystem::exists(Core, Problem))
    return "LLDB " + Major + " is not supported by this build (no " +
           Core.string() + ")";
  void *Handle = dlopen(Core.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *Start = Handle ? dlsym(Handle, "fastindexStart") : nullptr;
  if (!Start)
    return dlerror();
  reinterpret_cast<StartFunction>(Start)(Debugger);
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
  if (!Problem.empty())
    std::fprintf(stderr, "fastindex: %s; LLDB runs as stock\n",
                 Problem.c_str());
  return true;
}
