#ifndef FASTINDEX_PLUGIN_SYMBOLIZE_UNITRECORDS_H
#define FASTINDEX_PLUGIN_SYMBOLIZE_UNITRECORDS_H

#include "fastindex/symbolize/DwarfUnit.h"
#include "symbolize/CodeMapFormat.h"
#include "llvm/ADT/CachedHashString.h"
#include <deque>

namespace fastindex::codemap {

/// One unit's part of a code map, before its strings have their places.
struct UnitRecords {
  struct StringUse {
    /// Of a u32 in the records.
    uint32_t At;
    llvm::CachedHashStringRef Text;
  };

  static UnitRecords of(const DwarfUnit &Unit,
                        llvm::ArrayRef<AddressRange> Owned);

  std::vector<uint8_t> Records = {0};
  std::vector<Chunk> Chunks;
  std::vector<StringUse> Strings;
  /// The text of the strings that are in no section.
  std::shared_ptr<std::deque<std::string>> Paths =
      std::make_shared<std::deque<std::string>>();
};

} // namespace fastindex::codemap

#endif
