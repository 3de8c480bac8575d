#include "index/scan/ObjCName.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace fastindex {

SmallVector<std::pair<Table, std::string>, 5> objCNames(StringRef Method) {
  if (Method.size() < 6 || !Method.ends_with("]") ||
      !(Method.starts_with("-[") || Method.starts_with("+[")))
    return {};
  StringRef Body = Method.drop_front(2);
  auto [WithCategory, AfterSpace] = Body.split(' ');
  StringRef Selector = AfterSpace.split(']').first;
  StringRef Class = Body.contains('(') ? Body.split('(').first : WithCategory;

  SmallVector<std::pair<Table, std::string>, 5> Names;
  auto Add = [&](Table Which, const Twine &Name) {
    if (std::string Text = Name.str(); !Text.empty())
      Names.emplace_back(Which, std::move(Text));
  };
  Add(Table::Fullnames, Method);
  Add(Table::ObjCClasses, WithCategory);
  if (Class != WithCategory)
    Add(Table::ObjCClasses, Class);
  Add(Table::Selectors, Selector);
  if (Body.contains('(') && Body.contains(')'))
    Add(Table::Fullnames, Method.take_front(2) + Class + " " + Selector + "]");
  return Names;
}

} // namespace fastindex
