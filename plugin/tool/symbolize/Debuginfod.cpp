// elfutils' client does the work. It brings libcurl, which takes longer to load
// than most runs last, so it is opened at the first download.

#include "tool/symbolize/Debuginfod.h"
#include "fastindex/dwarf/AltLink.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <dlfcn.h>
#include <unistd.h>

using namespace llvm;

namespace fastindex::tool {
namespace {

struct Client {
  explicit Client(const SymbolizeFlags &Flags) {
    void *Library = dlopen("libdebuginfod.so.1", RTLD_NOW);
    if (!Library) {
      Flags.warn(Twine("debuginfod needs elfutils' client library: ") +
                 dlerror());
      return;
    }
    Begin =
        reinterpret_cast<decltype(Begin)>(dlsym(Library, "debuginfod_begin"));
    Find = reinterpret_cast<decltype(Find)>(
        dlsym(Library, "debuginfod_find_debuginfo"));
    End = reinterpret_cast<decltype(End)>(dlsym(Library, "debuginfod_end"));
  }

  void *(*Begin)() = nullptr;
  int (*Find)(void *, const uint8_t *Id, int Size, char **Path) = nullptr;
  void (*End)(void *) = nullptr;
};

/// Empty for a miss.
Expected<std::string> download(const Client &With, Bytes BuildId) {
  std::unique_ptr<void, void (*)(void *)> Connection(With.Begin(), With.End);
  if (!Connection)
    return createStringError("the client cannot start");
  char *Found = nullptr;
  int Result =
      With.Find(Connection.get(), BuildId.data(), int(BuildId.size()), &Found);
  if (Result == -ENOENT)
    return "";
  if (Result < 0)
    return createStringError(Result == -ENOSYS
                                 ? "DEBUGINFOD_URLS names no server"
                                 : sys::StrError(-Result));
  close(Result);
  std::string Path = Found;
  std::free(Found);
  std::optional<Binary> File = expectedToOptional(Binary::open(Path));
  if (File && isKnownAs(*File, BuildId))
    return Path;
  // Or every client would take it from the cache for good.
  unlink(Path.c_str());
  return createStringError(File ? "the server sent a file with another build id"
                                : "the server sent a damaged file");
}

} // namespace

std::string downloadDebugFile(Bytes BuildId, const SymbolizeFlags &Flags) {
  static const Client Loaded(Flags);
  if (!Loaded.Begin)
    return "";
  std::string Name = "debuginfod:" + toHex(BuildId, /*LowerCase=*/true), Path;
  std::string Problem = toString(download(Loaded, BuildId).moveInto(Path));
  if (const SearchLog &Log = Flags.Lookup.Search.Log)
    Log(Name, !Problem.empty() ? Problem
              : Path.empty()   ? "no server has it"
                               : "used, as " + Path);
  if (!Problem.empty())
    Flags.warn(Name + ": " + Problem);
  return Path;
}

} // namespace fastindex::tool
