#include "fastindex/symbolize/DwarfUnit.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex {

using Amount = std::optional<uint64_t>;

/// Real chains of types have a few dozen links.
static constexpr size_t MaxTypeLinks = 1000;

static Amount times(Amount A, Amount B) {
  return A && B ? checkedMulUnsigned(*A, *B) : std::nullopt;
}

/// None if it is computed at run time.
static std::optional<int64_t> constant(Die Entry, Attribute Name) {
  std::optional<FormValue> Value = Entry.find(Name);
  if (!Value || (Value->Form != DW_FORM_sdata && !Entry.number(Name)))
    return std::nullopt;
  // Compilers give a small number a short form, and a negative one a signed
  // form. Only one as wide as an address can have wrapped, as the last index of
  // an empty array does.
  unsigned Width = Entry.unit().addresses().AddressSize;
  return shapeOf(Value->Form, {}).Size == Width &&
                 Value->Number == tombstone(Width)
             ? -1
             : int64_t(Value->Number);
}

static Amount amount(Die Entry, Attribute Name) {
  std::optional<int64_t> Value = constant(Entry, Name);
  return Value >= 0 ? Amount(Value) : std::nullopt;
}

/// The units that `dwz` makes have no language, so that of \p User counts.
static int64_t defaultLowerBound(Die Subrange, Die User) {
  for (Die Each : {Subrange, User})
    if (Amount Language = Each.unit().root().number(DW_AT_language))
      return LanguageLowerBound(SourceLanguage(*Language)).value_or(0);
  return 0;
}

static Amount countIndexes(Die Subrange, Die User) {
  if (Subrange.find(DW_AT_count))
    return amount(Subrange, DW_AT_count);
  std::optional<int64_t> Last = constant(Subrange, DW_AT_upper_bound);
  std::optional<int64_t> First = Subrange.find(DW_AT_lower_bound)
                                     ? constant(Subrange, DW_AT_lower_bound)
                                     : defaultLowerBound(Subrange, User);
  if (!First || !Last)
    return std::nullopt;
  return *Last < *First ? 0 : uint64_t(*Last) - uint64_t(*First) + 1;
}

static Amount countElements(Die Array, Die User) {
  Amount Count = 1;
  bool HasDimension = false;
  Array.walk([&](Die Child, size_t) {
    if (is_contained({DW_TAG_subrange_type, DW_TAG_enumeration_type,
                      DW_TAG_generic_subrange},
                     Child.tag())) {
      HasDimension = true;
      // With a stride of its own, it is a view into another array.
      Count = Child.find(DW_AT_byte_stride)
                  ? std::nullopt
                  : times(Count, countIndexes(Child, User));
    }
    return false;
  });
  return HasDimension ? Count : std::nullopt;
}

static Amount bytesFor(Amount Bits) {
  return Bits ? Amount(divideCeil(*Bits, 8)) : std::nullopt;
}

/// Zero if it is no kind of pointer.
static unsigned wordsOfPointer(Die Type) {
  switch (Type.tag()) {
  case DW_TAG_ptr_to_member_type:
    return Type.target(DW_AT_type).tag() == DW_TAG_subroutine_type ? 2 : 1;
  case DW_TAG_unspecified_type:
    return StringRef(Type.name()) == "decltype(nullptr)";
  case DW_TAG_pointer_type:
  case DW_TAG_reference_type:
  case DW_TAG_rvalue_reference_type:
    return 1;
  default:
    return 0;
  }
}

std::optional<uint64_t> Die::typeSize() const {
  Amount Count = 1;
  Die Type = *this;
  for (size_t Left = MaxTypeLinks; Left && Type; --Left) {
    // Then its byte size is that of the length.
    if (Type.find(DW_AT_string_length))
      break;
    if (Type.find(DW_AT_byte_size))
      return times(Count, amount(Type, DW_AT_byte_size));
    if (unsigned Words = wordsOfPointer(Type))
      return times(Count, Words * In->addresses().AddressSize);
    if (Type.tag() == DW_TAG_array_type) {
      Amount Elements = countElements(Type, *this);
      if (Type.find(DW_AT_bit_stride))
        return times(Count,
                     bytesFor(times(Elements, amount(Type, DW_AT_bit_stride))));
      Count = times(Count, Elements);
      if (Type.find(DW_AT_byte_stride))
        return times(Count, amount(Type, DW_AT_byte_stride));
    }
    // A type unit has the definition; a declaration, a variable's type.
    Die Defined = Type.target(DW_AT_signature);
    Type = Defined ? Defined : Type.holderOf(DW_AT_type).target(DW_AT_type);
  }
  return std::nullopt;
}

} // namespace fastindex
