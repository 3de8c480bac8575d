#ifndef FASTINDEX_PLUGIN_SUPPORT_ENUMSET_H
#define FASTINDEX_PLUGIN_SUPPORT_ENUMSET_H

#include <cstdint>
#include <initializer_list>

namespace fastindex {

/// A set of the first 64 values of an enumeration, for constant tables.
template <class Enum> struct EnumSet {
  constexpr EnumSet() = default;
  constexpr EnumSet(std::initializer_list<Enum> Members) {
    for (Enum Each : Members)
      Bits |= bit(Each);
  }

  static constexpr uint64_t bit(Enum Which) {
    return uint64_t(1) << unsigned(Which);
  }
  constexpr bool has(Enum Which) const { return Bits & bit(Which); }

  uint64_t Bits = 0;
};

} // namespace fastindex

#endif
