#ifndef FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_LENTABBREVS_H
#define FASTINDEX_PLUGIN_LLDB_HOST_HOOKS_LENTABBREVS_H

#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin::bridge {

/// Forwards \p Judge, a call of `CalculateAbilities`, so that LLDB parses no
/// abbreviations and has \p Ours from then on.
Returned judgeWithAbbrevs(const Call &Judge,
                          std::shared_ptr<const HostAbbrevs> Ours);
/// Call it before LLDB destroys any file.
void takeBackAbbrevs(FileHandle File);

} // namespace fastindex::plugin::bridge

#endif
