#include "lldb/host/access/debuginfo/CompileUnit.h"
#include "lldb/API/SBCompileUnit.h"
#include "lldb/Symbol/CompileUnit.h"
#include "lldb/Symbol/Function.h"
#include "lldb/Symbol/LineTable.h"
#include "lldb/Symbol/Type.h"
#include "lldb/host/access/Inside.h"

using namespace lldb_private;

namespace fastindex::plugin::access {

namespace {

/// A `LineTable`, whose constructors and destructor liblldb hides.
struct RawTable {
  CompileUnit *Unit;
  std::vector<HostLine> Lines;
};
static_assert(sizeof(RawTable) == sizeof(LineTable) &&
              sizeof(HostLine) == sizeof(LineTable::Entry));

std::unique_ptr<RawTable> &tableOf(CompileUnit &Unit) {
  return reinterpret_cast<std::unique_ptr<RawTable> &>(Unit.m_line_table_up);
}

/// Where LLDB takes the innermost function of \p Context to be declared.
const Declaration *declarationOf(lldb::SBSymbolContext &Context) {
  if (lldb::SBBlock Inlined = Context.GetBlock().GetContainingInlinedBlock()) {
    const InlineFunctionInfo *Info =
        unwrap<Block>(Inlined).m_inlineInfoSP.get();
    return isReadable(Info, sizeof(*Info)) ? &Info->m_declaration : nullptr;
  }
  lldb::SBFunction Public = Context.GetFunction();
  if (!Public || !Public.GetType())
    return nullptr;
  const Type *Of = unwrap<Function>(Public).m_type;
  return isReadable(Of, sizeof(*Of)) ? &Of->m_decl : nullptr;
}

/// This also proves that we read a declaration where LLDB has it.
bool namesFile(lldb::SBCompileUnit &Unit, const char *Pooled) {
  for (uint32_t I = 0, Count = Unit.GetNumSupportFiles(); Pooled && I < Count;
       ++I)
    if (Unit.GetSupportFileAtIndex(I).GetFilename() == Pooled)
      return true;
  return false;
}

} // namespace

uint64_t unitIndex(const CompileUnit &Unit) { return Unit.GetID(); }

bool hasLines(const CompileUnit &Unit) { return Unit.m_line_table_up.get(); }

RawVector<HostLine> &newLines(CompileUnit &Unit) {
  Unit.m_flags.Set(CompileUnit::flagsParsedLineTable);
  tableOf(Unit) = std::make_unique<RawTable>(RawTable{&Unit});
  return reinterpret_cast<RawVector<HostLine> &>(tableOf(Unit)->Lines);
}

bool hasSameLines(CompileUnit &Unit, llvm::function_ref<void()> Parse) {
  std::unique_ptr<RawTable> Ours = std::move(tableOf(Unit));
  Parse();
  std::unique_ptr<RawTable> Own = std::exchange(tableOf(Unit), std::move(Ours));
  return Own && Own->Unit == &Unit && Own->Lines == tableOf(Unit)->Lines;
}

bool findKeptAnswer(CompileUnit &Unit, const FileSpec &File, uint32_t Line,
                    uint64_t &Address) {
  lldb::SBCompileUnit Public;
  reinterpret_cast<CompileUnit *&>(Public) = &Unit;
  lldb::SBFileSpec Wanted;
  unwrap<FileSpec>(Wanted) = File;
  lldb::SBLineEntry Row = Public.GetLineEntryAtIndex(
      Public.FindLineEntryIndex(0, Line, &Wanted, /*exact=*/false));
  lldb::SBSymbolContext Context = Row.GetStartAddress().GetSymbolContext(
      lldb::eSymbolContextCompUnit | lldb::eSymbolContextLineEntry |
      (Row.GetLine() == Line ? 0 : lldb::eSymbolContextBlock));
  // LLDB goes on with the row that it finds at that address.
  if (!Row || Context.GetCompileUnit() != Public ||
      Context.GetLineEntry() != Row)
    return false;
  if (Row.GetLine() != Line) {
    const Declaration *Declared = declarationOf(Context);
    const char *In =
        Declared ? Declared->m_file.m_filename.GetCString() : nullptr;
    // LLDB allows one line, for a return type that stands above the name.
    if (!namesFile(Public, In) || !Declared->m_line ||
        (In == Row.GetFileSpec().GetFilename() && Declared->m_line > Line + 1))
      return false;
  }
  Address = Row.GetStartAddress().GetFileAddress();
  return true;
}

} // namespace fastindex::plugin::access
