#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/API/SBStream.h"
#include "lldb/Symbol/Type.h"
#include "lldb/Utility/RegularExpression.h"
#include "lldb/host/access/Inside.h"

using namespace lldb;

namespace fastindex::plugin::access {

const char *intern(llvm::StringRef Text) {
  SBStream Stream;
  Stream.Print(llvm::SmallString<256>(Text).c_str());
  return Stream.GetData();
}

FunctionQuery readLookupInfo(const void *LookupInfo) {
  const auto &Info = *static_cast<const Module::LookupInfo *>(LookupInfo);
  FunctionQuery Query{Info.GetName().GetCString(),
                      Info.GetLookupName().GetCString(), 0};
  for (auto [Kind, Which] : {std::pair{eFunctionNameTypeFull, Table::Fullnames},
                             {eFunctionNameTypeBase, Table::Basenames},
                             {eFunctionNameTypeMethod, Table::Methods},
                             {eFunctionNameTypeSelector, Table::Selectors}})
    if (Info.GetNameTypeMask() & Kind)
      Query.Tables |= tableSet(Which);
  return Query;
}

TypeQuery readTypeQuery([[maybe_unused]] void *Opaque) {
  TypeQuery Names{};
#if FASTINDEX_LLDB >= 20
  auto &Query = *static_cast<lldb_private::TypeQuery *>(Opaque);
  llvm::ArrayRef<lldb_private::CompilerContext> Path = Query.GetContextRef();
  Names.WantsAll = !Query.GetFindOne();
  if (!Path.empty())
    Names.Wanted = Path.back().name.GetCString();
  if (Path.size() >= 2 && !Query.GetModuleSearch() &&
      !Query.GetSearchByMangledName())
    Names.Parent = Path[Path.size() - 2].name.GetCString();
#endif
  return Names;
}

llvm::StringRef patternOf(const void *Expression) {
  return static_cast<const lldb_private::RegularExpression *>(Expression)
      ->m_regex_text;
}

} // namespace fastindex::plugin::access
