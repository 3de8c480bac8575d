#include "lldb/host/access/Module.h"
#include "lldb/host/access/Inside.h"
#include "llvm/Support/Path.h"

using namespace lldb_private;
using llvm::StringRef;

// Declared by the SDK, but not exported by liblldb.
lldb::ModuleSP ModuleChild::GetModule() const { return m_module_wp.lock(); }

namespace fastindex::plugin::access {

struct WeakModule {
  lldb::ModuleWP Pointer;
};

WeakModule *watch(Module &Owner) {
  return new WeakModule{Owner.weak_from_this()};
}

void release(WeakModule *Reference) { delete Reference; }

Kept *keep(const WeakModule &Reference) {
  lldb::ModuleSP Alive = Reference.Pointer.lock();
  return Alive ? new Kept{std::move(Alive)} : nullptr;
}

bool isGone(const WeakModule &Reference) { return Reference.Pointer.expired(); }

/// The address of the counter, which a weak pointer keeps allocated.
Word identityOf(const WeakModule &Reference) {
  return field<Word>(asWord(&Reference.Pointer), sizeof(Word));
}

Path pathOf(const FileSpec &File) {
  Path Whole(StringRef(File.m_directory.GetCString()));
  llvm::sys::path::append(Whole, StringRef(File.m_filename.GetCString()));
  return Whole;
}

Path pathOf(const Module &Owner) { return pathOf(Owner.GetFileSpec()); }

HostMutex &mutexOf(Module &Owner) { return HostMutex::of(Owner.GetMutex()); }

const SectionList *sectionsOf(Module &Owner) { return Owner.GetSectionList(); }

ObjectFile *objectFileOf(Module &Owner) { return Owner.GetObjectFile(); }

SymbolFile *symbolFileOf(Module &Owner, bool MayCreate) {
  return Owner.GetSymbolFile(MayCreate);
}

Module *moduleOf(const SymbolContext &Context) {
  return Context.module_sp.get();
}

double symbolSeconds(const Module &Owner) {
  return (Owner.m_symtab_parse_time.get() + Owner.m_symtab_index_time.get())
      .count();
}

void withoutSymbolTime(Module &Owner, llvm::function_ref<void()> Work) {
  uint64_t ParseTime = Owner.m_symtab_parse_time.value,
           IndexTime = Owner.m_symtab_index_time.value;
  Work();
  Owner.m_symtab_parse_time.value = ParseTime;
  Owner.m_symtab_index_time.value = IndexTime;
}

} // namespace fastindex::plugin::access
