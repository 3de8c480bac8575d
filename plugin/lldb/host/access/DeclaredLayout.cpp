#include "lldb/host/access/DeclaredLayout.h"
#include "lldb/Breakpoint/BreakpointResolverAddress.h"
#include "lldb/Breakpoint/BreakpointResolverFileLine.h"
#include "lldb/Core/SearchFilter.h"
#include "lldb/DataFormatters/TypeSummary.h"
#include "lldb/Interpreter/CommandObject.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/Utility/RegularExpression.h"
#include "lldb/host/access/Inside.h"
#include <shared_mutex>

using namespace lldb_private;

namespace fastindex::plugin::access {

namespace {

/// In the Itanium ABI a pointer to a virtual member begins with its offset.
template <class MemberPointer> unsigned slotOf(MemberPointer Member) {
  return std::bit_cast<std::array<Word, 2>>(Member)[0] / sizeof(Word);
}
/// Of one of several overloads.
template <class Signature, class Owner>
unsigned overloadOf(Signature Owner::*Member) {
  return slotOf(Member);
}

/// A method that a subclass adds comes after all that it inherits.
template <class Base> struct Extended : Base {
  virtual void added() = 0;
};
template <class Base> unsigned sizeOf() {
  return slotOf(&Extended<Base>::added);
}

void addSlots(Layout &Into) {
  using enum Method;
  using File = SymbolFile;
  Into[Destructor] = 0;
  Into[DeletingDestructor] = 1;
  Into[CalculateAbilities] = slotOf(&File::CalculateAbilities);
#if FASTINDEX_LLDB >= 19
  Into[AskedOfSplitFiles] = slotOf(&File::GetDebugInfoSize);
#else
  Into[AskedOfSplitFiles] = overloadOf<ObjectFile *()>(&File::GetObjectFile);
#endif
  Into[ListSplitFiles] = slotOf(&File::GetSeparateDebugInfo);
#if FASTINDEX_LLDB >= 22
  Into[CountSplitFiles] = slotOf(&File::GetDwoStats);
#elif FASTINDEX_LLDB == 21
  Into[CountSplitFiles] = slotOf(&File::GetDwoFileCounts);
#endif
  Into[WasSavedToCache] = slotOf(&File::GetDebugInfoIndexWasSavedToCache);
  Into[GetModuleMutex] = slotOf(&File::GetModuleMutex);
  Into[GetTypeSystem] = slotOf(&File::GetTypeSystemForLanguage);
  Into[ResolveAddress] =
      overloadOf<uint32_t(const Address &, lldb::SymbolContextItem,
                          SymbolContext &)>(&File::ResolveSymbolContext);
  Into[FindFunctionsByName] =
      overloadOf<void(const Module::LookupInfo &, const CompilerDeclContext &,
                      bool, SymbolContextList &)>(&File::FindFunctions);
  Into[FindFunctionsByRegex] =
      overloadOf<void(const RegularExpression &, bool, SymbolContextList &)>(
          &File::FindFunctions);
  Into[GetSymtab] = slotOf(&File::GetSymtab);
  Into[ParseLineTable] = slotOf(&File::ParseLineTable);
  Into[ParseBlocks] = slotOf(&File::ParseBlocksRecursive);
  Into[ReadSectionData] = overloadOf<size_t(Section *, DataExtractor &)>(
      &ObjectFile::ReadSectionData);
  Into[ParseSymtab] = slotOf(&ObjectFile::ParseSymtab);
  Into[SetLoadAddress] = slotOf(&ObjectFile::SetLoadAddress);
  Into[IsForcefullyCompleted] = slotOf(&TypeSystem::IsForcefullyCompleted);
  Into[FASTINDEX_LLDB >= 21 ? GetBitSizeOrError : GetBitSize] =
      slotOf(&TypeSystem::GetBitSize);
  if (FASTINDEX_LLDB >= 19)
    Into[GetNumChildren] = slotOf(&TypeSystem::GetNumChildren);
  Into[DoExecute] = slotOf(&CommandObjectParsed::DoExecute);
  Into[FormatObject] = slotOf(&TypeSummaryImpl::FormatObject);
  Into[SearchCallback] = slotOf(&Searcher::SearchCallback);
  Into[CompUnitPasses] =
      overloadOf<bool(CompileUnit &)>(&SearchFilter::CompUnitPasses);
}

} // namespace

Layout declaredLayout() {
  Layout Declared;
  Declared.Major = FASTINDEX_LLDB;
  addSlots(Declared);
  Declared[Class::SymbolFile] = Declared[Class::SplitSymbolFile] =
      Declared[Class::BareSymbolFile] = sizeOf<SymbolFileCommon>();
  Declared[Class::ElfFile] = sizeOf<ObjectFile>();
  Declared[Class::Module] = sizeOf<Module>();
  Declared[Class::Symbol] = sizeOf<Symbol>();
  Declared[Class::LineResolver] = sizeOf<LineResolver>();
  Declared[Class::AddressResolver] = sizeOf<BreakpointResolverAddress>();
  Declared[Class::OpenFilter] = Declared[Class::ModuleFilter] =
      sizeOf<SearchFilter>();
  Declared[Class::LookupCommand] = sizeOf<CommandObjectParsed>();
  Declared[Class::TypeSystem] = sizeOf<TypeSystem>();
  Declared[Class::TextSummary] = Declared[Class::CallbackSummary] =
      sizeOf<TypeSummaryImpl>();

  Declared.SharedMutexSize = sizeof(std::shared_mutex);
  std::once_flag Done;
  std::call_once(Done, [] {});
  std::memcpy(&Declared.OnceDone, &Done, sizeof(Done));
  Declared.RegexProgram = offsetof(RegularExpression, m_regex.preg);
  Declared.RegexError = offsetof(RegularExpression, m_regex.error);
  return Declared;
}

} // namespace fastindex::plugin::access
