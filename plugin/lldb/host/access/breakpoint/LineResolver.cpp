#include "lldb/host/access/breakpoint/LineResolver.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"

namespace fastindex::plugin::access {

static_assert(SearchGoesOn == LineResolver::eCallbackReturnContinue);

LineRequest requestOf(const LineResolver &Resolver) {
  const lldb_private::SourceLocationSpec &Location = Resolver.m_location_spec;
  const lldb_private::Declaration &Where = Location.m_declaration;
  return {Where.GetFile(),
          Where.GetLine(),
          Where.GetColumn(),
          Location.GetCheckInlines(),
          Location.GetExactMatch(),
          Resolver.m_skip_prologue,
          !Where.GetFile().IsCaseSensitive(),
          Resolver.m_offset != 0,
          Resolver.m_removed_prefix_opt.value_or(llvm::StringRef())};
}

const char *filenameOf(const FileSpec &File) {
  return File.m_filename.GetCString();
}

const char *folderOf(const FileSpec &File) {
  return File.m_directory.GetCString();
}

} // namespace fastindex::plugin::access
