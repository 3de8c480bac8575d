#include "lldb/host/access/debuginfo/Function.h"
#include "lldb/API/SBBlock.h"
#include "lldb/API/SBCompileUnit.h"
#include "lldb/Symbol/CompileUnit.h"
#include "lldb/Symbol/Function.h"
#include "lldb/host/access/Inside.h"

using namespace lldb_private;

namespace fastindex::plugin::access {

void setInlinedFiles(
    Function &Of,
    llvm::function_ref<bool(uint64_t Die, uint64_t &Number)> FileOf) {
  // LLDB has read them for the declarations that we replace.
  const auto &Files = Of.m_comp_unit->m_support_files.m_files;
  for (llvm::SmallVector<Block *> Pending = {&Of.m_block}; !Pending.empty();) {
    Block &Next = *Pending.pop_back_val();
    for (const lldb::BlockSP &Child : Next.m_children)
      Pending.push_back(Child.get());
    if (uint64_t Number; Next.m_inlineInfoSP && FileOf(Next.GetID(), Number) &&
                         Number < Files.size())
      Next.m_inlineInfoSP->m_declaration.m_file = Files[Number]->GetSpecOnly();
  }
}

bool hasDeclaredMembers(Function &Of, lldb::SBFunction &Public) {
  lldb::SBBlock Top = Public.GetBlock();
  lldb::SBCompileUnit Unit = Public.GetStartAddress().GetCompileUnit();
  if (&Of != &unwrap<Function>(Public) || &Of.m_block != &unwrap<Block>(Top) ||
      Of.m_comp_unit != &unwrap<CompileUnit>(Unit))
    return false;
  size_t Count = Unit.GetNumSupportFiles();
  return Count && Of.m_comp_unit->m_support_files.m_files.size() == Count &&
         Of.m_block.m_children.empty() && !Of.m_block.m_inlineInfoSP;
}

} // namespace fastindex::plugin::access
