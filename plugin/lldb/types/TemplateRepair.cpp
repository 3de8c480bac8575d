// LLDB tells a template's specializations apart by their argument DIEs. Since
// LLDB 22 it drops one whose arguments it has seen before, and with it every
// member, base and variable of that type. But different types often have equal
// arguments there: g++ leaves out those of unnamed parameters, so that every
// `tuple` is `tuple<>`, and LLDB itself ignores `noexcept`, an address that is
// an argument, and more.
//
// So we let LLDB try, and only if it refuses do we show it the class in another
// way. If the DIEs have all its arguments, we keep them for the formatters and
// change their shape. Otherwise, or if that shape is taken too, we hide them,
// and LLDB makes a plain class under the full name. LLDB takes tags and links
// from its table of DIEs, where we change them for the length of one call. A
// class that LLDB accepts costs a walk over its children.

#include "lldb/types/TemplateRepair.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace llvm;
using namespace llvm::dwarf;

namespace fastindex::plugin {
namespace {

/// LLDB passes over a DIE with this tag.
constexpr uint16_t Hidden = DW_TAG_lo_user;

auto childrenOf(HostDie &Parent) {
  struct Iterator
      : iterator_facade_base<Iterator, std::forward_iterator_tag, HostDie> {
    HostDie &operator*() const { return *At; }
    bool operator==(const Iterator &Other) const { return At == Other.At; }
    Iterator &operator++() {
      At = At->ToSibling ? At + At->ToSibling : nullptr;
      return *this;
    }
    HostDie *At;
  };
  return make_range(Iterator{{}, Parent.HasChildren ? &Parent + 1 : nullptr},
                    Iterator{{}, nullptr});
}

bool isClass(const HostDie &Die) {
  return Die.Tag == DW_TAG_class_type || Die.Tag == DW_TAG_structure_type ||
         Die.Tag == DW_TAG_union_type;
}

bool isPack(const HostDie &Die) {
  return Die.Tag == DW_TAG_GNU_template_parameter_pack;
}

bool isParameter(const HostDie &Die) {
  return isPack(Die) || Die.Tag == DW_TAG_template_type_parameter ||
         Die.Tag == DW_TAG_template_value_parameter ||
         Die.Tag == DW_TAG_GNU_template_template_param;
}

/// Changes to the children of a class, which last as long as it does.
class Disguise {
public:
  explicit Disguise(HostDie &Class) : Class(Class) {}
  Disguise(const Disguise &) = delete;
  Disguise &operator=(const Disguise &) = delete;
  ~Disguise() {
    for (auto [Die, Before] : reverse(Changed))
      *Die = Before;
  }

  void hideParameters() {
    for (HostDie &Child : childrenOf(Class))
      if (isParameter(Child))
        change(Child).Tag = Hidden;
  }

  /// LLDB keeps a template with a pack apart from one without, and shows their
  /// arguments alike. False if the class has no DIE that could play the pack.
  bool togglePack() {
    auto Children = childrenOf(Class);
    if (auto Pack = find_if(Children, isPack); Pack != Children.end()) {
      unpack(*Pack);
      return true;
    }
    // For now LLDB reads only the bases and methods, to see if any is virtual.
    auto Spare = find_if(Children, [](const HostDie &Child) {
      return !isParameter(Child) && Child.Tag != DW_TAG_inheritance &&
             Child.Tag != DW_TAG_subprogram;
    });
    if (Spare == Children.end())
      return false;
    change(*Spare).Tag = DW_TAG_GNU_template_parameter_pack;
    Spare->HasChildren = false;
    return true;
  }

private:
  HostDie &change(HostDie &Die) {
    Changed.emplace_back(&Die, Die);
    return Die;
  }

  /// Makes the children of \p Pack its next siblings.
  void unpack(HostDie &Pack) {
    change(Pack).Tag = Hidden;
    HostDie *Last = nullptr;
    for (HostDie &Child : childrenOf(Pack))
      Last = &Child;
    if (!Last)
      return;
    if (Pack.ToSibling)
      change(*Last).ToSibling = &Pack + Pack.ToSibling - Last;
    Pack.ToSibling = 1;
  }

  HostDie &Class;
  SmallVector<std::pair<HostDie *, HostDie>, 0> Changed;
};

/// How many arguments the last `<...>` of \p Name has. An odd one, such as
/// `'<'`, may be miscounted; that only picks the other repair.
size_t argumentsNamed(StringRef Name) {
  if (!Name.consume_back(">") || Name.ends_with("<"))
    return 0;
  size_t Count = 1, Depth = 0;
  for (char Each : reverse(Name)) {
    if (StringRef(">)]}").contains(Each))
      ++Depth;
    else if (StringRef("<([{").contains(Each) && !Depth--)
      break;
    Count += Each == ',' && !Depth;
  }
  return Count;
}

size_t argumentsDescribed(HostDie &Parent) {
  size_t Count = 0;
  for (HostDie &Child : childrenOf(Parent))
    Count += isPack(Child) ? count_if(childrenOf(Child), isParameter)
                           : isParameter(Child);
  return Count;
}

bool parseAsPlainClass(TypeParser &Parser) {
  Disguise Plain(Parser.die());
  Plain.hideParameters();
  return Parser.parse();
}

bool parseInOtherShape(TypeParser &Parser) {
  Disguise Reshaped(Parser.die());
  return Reshaped.togglePack() && Parser.parse();
}

} // namespace

bool parseRepairingTemplates(TypeParser &Parser) {
  HostDie &Die = Parser.die();
  if (!isClass(Die) || none_of(childrenOf(Die), isParameter)) {
    Parser.parse();
    return false;
  }
  size_t Described = argumentsDescribed(Die);
  // The first tuple would be accepted as `tuple<>`, and an expression would
  // confuse it with that of another module. It has no argument to lose.
  if (!Described && argumentsNamed(Parser.name()))
    return parseAsPlainClass(Parser);
  if (Parser.parse())
    return false;
  size_t Named = argumentsNamed(Parser.name());
  if (Named <= Described && parseInOtherShape(Parser))
    return true;
  // Without arguments in their names, as after -gsimple-template-names, LLDB
  // would take all these plain classes for one.
  return Named && parseAsPlainClass(Parser);
}

} // namespace fastindex::plugin
