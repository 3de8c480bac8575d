#include "tool/LldbFinder.h"
#include "fastindex/dwarf/Binary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"
#include <glob.h>

using namespace llvm;

namespace fastindex::tool {

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

/// What matches \p Pattern in \p Folder, sorted. A relative folder has nothing:
/// what lies in the working directory is not to be run.
static std::vector<std::string> matches(StringRef Folder, StringRef Pattern) {
  if (!sys::path::is_absolute(Folder))
    return {};
  glob_t Found{};
  glob((Regex::escape(Folder) + '/' + Pattern).str().c_str(), 0, nullptr,
       &Found);
  std::vector<std::string> Paths(Found.gl_pathv,
                                 Found.gl_pathv + Found.gl_pathc);
  globfree(&Found);
  return Paths;
}

static std::vector<FoundLldb> findBundled() {
  std::vector<FoundLldb> Found;
  auto Add = [&](const Twine &Folder, const Twine &Pattern, Setup How,
                 StringRef Origin) {
    for (std::string &Path : matches(Folder.str(), Pattern.str()))
      Found.push_back({std::move(Path), How, Origin});
  };
  SmallString<128> Home;
  sys::path::home_directory(Home);

  static constexpr std::pair<StringLiteral, StringLiteral> Editors[] = {
      {".vscode", "CodeLLDB in VS Code"},
      {".vscode-server", "CodeLLDB in VS Code's server"},
      {".vscode-insiders", "CodeLLDB in VS Code Insiders"},
      {".vscode-server-insiders", "CodeLLDB in VS Code Insiders' server"},
      {".vscode-oss", "CodeLLDB in VSCodium"},
      {".vscodium-server", "CodeLLDB in VSCodium's server"},
      {".cursor", "CodeLLDB in Cursor"},
      {".cursor-server", "CodeLLDB in Cursor's server"}};
  for (auto [Folder, Origin] : Editors)
    Add(Home, Folder + "/extensions/vadimcn.vscode-lldb-*/lldb/bin/lldb",
        Setup::CodeLldbSettings, Origin);

  std::string Data = variable("XDG_DATA_HOME");
  if (!sys::path::is_absolute(Data))
    Data = (Home + "/.local/share").str();
  Add(Data, "zed/debug_adapters/CodeLLDB/*/extension/lldb/bin/lldb", Setup::Zed,
      "CodeLLDB in Zed");
  Add(Data, "nvim/mason/packages/codelldb/extension/lldb/bin/lldb",
      Setup::Neovim, "CodeLLDB in Neovim");

  // The NDK's LLDB finds its Python only through this script.
  StringRef InNdk = "toolchains/llvm/prebuilt/linux-*/bin/lldb.sh";
  for (StringRef Ndk : {"ANDROID_NDK_HOME", "ANDROID_NDK_ROOT", "ANDROID_NDK"})
    Add(variable(Ndk), InNdk, Setup::InitFile, "the Android NDK");
  for (const std::string &Sdk :
       {variable("ANDROID_HOME"), variable("ANDROID_SDK_ROOT"),
        (Home + "/Android/Sdk").str()})
    for (StringRef Ndk : {"ndk/*/", "ndk-bundle/"})
      Add(Sdk, Ndk + InNdk, Setup::InitFile, "the Android NDK");
  return Found;
}

FoundLldb describeLldb(StringRef Name) {
  for (const FoundLldb &Each : findBundled())
    if (sys::fs::equivalent(Each.Name, Name))
      return {Name.str(), Each.How, Each.Origin};
  return {Name.str(), sys::path::filename(Name).starts_with("lldb-dap")
                          ? Setup::Adapter
                          : Setup::InitFile};
}

std::vector<FoundLldb> findLldbs() {
  std::vector<FoundLldb> Found;
  std::string Path = variable("PATH");
  Regex Plain("/lldb(-[0-9.]+)?$");
  for (StringRef Folder : split(Path, ':'))
    for (const std::string &Each : matches(Folder, "lldb*"))
      if (Plain.match(Each))
        Found.push_back(describeLldb(Each));
  for (const std::string &Each : matches("/usr/lib", "llvm-[0-9]*/bin/lldb"))
    Found.push_back({Each});
  append_range(Found, findBundled());

  StringSet<> Seen;
  erase_if(Found, [&](const FoundLldb &Lldb) {
    SmallString<128> Real;
    return !sys::fs::can_execute(Lldb.Name) ||
           sys::fs::real_path(Lldb.Name, Real) || !Seen.insert(Real).second;
  });
  return Found;
}

static bool isDriver(StringRef Path) {
  // Any program may link liblldb, but only the driver has this help text.
  std::optional<Binary> File = expectedToOptional(Binary::open(Path));
  return File && toStringRef(File->section(".dynstr")).contains("liblldb") &&
         toStringRef(File->section(".rodata"))
             .contains("Tells the debugger to execute this one-line");
}

std::optional<FoundLldb> asLldb(StringRef Name) {
  Regex Known("^((rust|swift)-)?lldb(-dap|-vscode)?(-?[0-9][0-9.]*)?(\\.sh)?$");
  if (Known.match(sys::path::filename(Name)))
    return describeLldb(Name);
  SmallString<128> Real;
  if (sys::fs::real_path(Name, Real) ||
      !(Known.match(sys::path::filename(Real)) || isDriver(Real)))
    return std::nullopt;
  // This file was looked at, and not its namesake on the PATH.
  return describeLldb(Name.contains('/') ? Name.str() : "./" + Name.str());
}

} // namespace fastindex::tool
