#include "lldb/host/access/debuginfo/LineResolver.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"

namespace fastindex::plugin::access {

LineRequest requestOf(const LineResolver &Resolver) {
  const lldb_private::SourceLocationSpec &Location = Resolver.m_location_spec;
  const lldb_private::Declaration &Where = Location.m_declaration;
  return {Where.GetFile(), Where.GetLine(), Location.GetCheckInlines(),
          Where.GetColumn() != LLDB_INVALID_COLUMN_NUMBER};
}

const char *filenameOf(const FileSpec &File) {
  return File.m_filename.GetCString();
}

} // namespace fastindex::plugin::access
