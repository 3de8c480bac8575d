#include "lldb/check/Probes.h"
#include "lldb/host/access/debuginfo/StringTypes.h"
#include "lldb/host/hooks/StringHooks.h"

using namespace llvm;

namespace fastindex::plugin {

Error probe::summaries(Lab &) {
  lldb::SBTypeSummary Text =
      lldb::SBTypeSummary::CreateWithSummaryString("${var._M_dataplus._M_p}");
  Word OfText = asWord(&unwrap<char>(Text));
  if (Error E = seam::install(Class::TextSummary, OfText))
    return E;
  if (Error E = seam::install(Class::CallbackSummary,
                              asWord(&unwrap<char>(bridge::stringSummary()))))
    return E;
  bool Reached = false;
  seam::Intercept Listener([&](const Call &C) {
    Reached |= C.is(Class::TextSummary, Method::FormatObject);
    return C.forward();
  });
  return require(access::refusesNoValue(OfText) && Reached,
                 "LLDB makes a summary by another method");
}

} // namespace fastindex::plugin
