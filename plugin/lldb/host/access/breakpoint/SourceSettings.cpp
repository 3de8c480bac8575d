#include "lldb/host/access/breakpoint/SourceSettings.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"
#include "lldb/Interpreter/OptionValueBoolean.h"
#include "lldb/Interpreter/OptionValueFileSpecList.h"
#include "lldb/Interpreter/OptionValuePathMappings.h"
#include "lldb/Interpreter/OptionValueProperties.h"
#include "lldb/Target/Target.h"
#include "lldb/host/access/Inside.h"

using namespace lldb_private;

namespace fastindex::plugin::access {

namespace {

constexpr llvm::StringLiteral LinkPrefixes = "source-realpath-prefixes",
                              Deduces = "auto-source-map-relative",
                              SourceMap = "source-map";

Target &targetOf(const LineResolver &Resolver) {
  return Resolver.m_breakpoint.lock()->m_target;
}

template <class Value = OptionValue>
Value *settingOf(const Target &Of, llvm::StringRef Name) {
  for (const Property &Each : Of.m_collection_sp->m_properties)
    if (Each.GetName() == Name)
      return static_cast<Value *>(Each.m_value_sp.get());
  return nullptr;
}

/// They are all zero, so the members just before them must tell.
bool hasStatisticsInPlace(const Target &Of) {
  return isReadable(Of.m_frame_recognizer_manager_up.get(), sizeof(Word)) &&
         Of.m_valid && !Of.m_is_dummy_target &&
         !Of.m_stats.m_launch_or_attach_time &&
         !Of.m_stats.m_source_map_deduce_count;
}

} // namespace

bool hasDeclaredSettings(lldb::SBTarget &Public) {
  const auto &Own = unwrap<Target>(Public);
  const OptionValueProperties *All = Own.m_collection_sp.get();
  if (!isReadable(All, sizeof(*All)) ||
      !isReadable(All->m_properties.data(),
                  All->m_properties.size() * sizeof(Property)) ||
      llvm::any_of(All->m_properties, [](const Property &Each) {
        return Each.GetName().size() > 100 || !Each.m_value_sp;
      }))
    return false;
  auto Has = [&](llvm::StringRef Name, OptionValue::Type Kind) {
    const OptionValue *Value = settingOf(Own, Name);
    return Value && Value->GetType() == Kind;
  };
  return Has(Deduces, OptionValue::eTypeBoolean) &&
         Has(SourceMap, OptionValue::eTypePathMap) &&
         (Has(LinkPrefixes, OptionValue::eTypeFileSpecList) ||
          !settingOf(Own, LinkPrefixes)) &&
         hasStatisticsInPlace(Own);
}

bool followsLinks(const LineResolver &Resolver) {
  auto *Prefixes =
      settingOf<OptionValueFileSpecList>(targetOf(Resolver), LinkPrefixes);
  return Prefixes && !Prefixes->m_current_value.m_files.empty();
}

bool deducesMappings(const LineResolver &Resolver) {
  return settingOf<OptionValueBoolean>(targetOf(Resolver), Deduces)
      ->GetCurrentValue();
}

void addDeducedMapping(LineResolver &Resolver, const char *From,
                       const char *To) {
  Target &Own = targetOf(Resolver);
  PathMappingList &Map =
      settingOf<OptionValuePathMappings>(Own, SourceMap)->m_path_mappings;
#if FASTINDEX_LLDB >= 20
  std::lock_guard Lock(Map.m_pairs_mutex);
#else
  std::lock_guard Lock(Map.m_mutex);
#endif
  std::pair New(std::bit_cast<ConstString>(From),
                std::bit_cast<ConstString>(To));
  if (llvm::is_contained(Map.m_pairs, New))
    return;
  Map.m_pairs.push_back(New);
  ++Map.m_mod_id;
  ++Own.m_stats.m_source_map_deduce_count;
}

} // namespace fastindex::plugin::access
