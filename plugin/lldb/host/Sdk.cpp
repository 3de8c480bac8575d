#include "lldb/host/Sdk.h"
#include "lldb/API/SBData.h"
#include "lldb/API/SBStream.h"
#include "lldb/API/SBStructuredData.h"
#include "lldb/Core/Module.h"
#include "lldb/Core/Section.h"
#if FASTINDEX_LLDB < 19
#include "lldb/Core/StructuredDataImpl.h"
#endif
#include "lldb/Symbol/ObjectFile.h"
#include "lldb/Symbol/SymbolFile.h"
#include "lldb/Utility/DataBuffer.h"
#include "lldb/host/SdkBreakpoints.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace lldb;
using namespace lldb_private;
using llvm::StringRef;

// Declared by the SDK, but not exported by liblldb.
char DataBuffer::ID;
ModuleSP ModuleChild::GetModule() const { return m_module_wp.lock(); }

namespace fastindex::plugin::sdk {
namespace {

DataExtractor &dataOf(ObjectFile &Object) {
#if FASTINDEX_LLDB >= 22
  return *Object.m_data_nsp;
#else
  return Object.m_data;
#endif
}

class SharedBuffer : public DataBuffer {
public:
  explicit SharedBuffer(OwnedBytes Content) : Content(std::move(Content)) {}
  offset_t GetByteSize() const override { return Content.Data.size(); }

private:
  const uint8_t *GetBytesImpl() const override { return Content.Data.data(); }

  OwnedBytes Content;
};

std::optional<SectionKind> kindOf(SectionType Type, bool IsSplit) {
  struct Names {
    SectionKind Kind;
    SectionType Main, Split;
  };
  static constexpr Names Table[] = {
      {SectionKind::Info, eSectionTypeDWARFDebugInfo,
       eSectionTypeDWARFDebugInfoDwo},
      {SectionKind::Types, eSectionTypeDWARFDebugTypes,
       eSectionTypeDWARFDebugTypesDwo},
      {SectionKind::Abbrev, eSectionTypeDWARFDebugAbbrev,
       eSectionTypeDWARFDebugAbbrevDwo},
      {SectionKind::Str, eSectionTypeDWARFDebugStr,
       eSectionTypeDWARFDebugStrDwo},
      {SectionKind::StrOffsets, eSectionTypeDWARFDebugStrOffsets,
       eSectionTypeDWARFDebugStrOffsetsDwo},
      {SectionKind::LineStr, eSectionTypeDWARFDebugLineStr,
       eSectionTypeInvalid},
      {SectionKind::CuIndex, eSectionTypeInvalid,
       eSectionTypeDWARFDebugCuIndex},
      {SectionKind::TuIndex, eSectionTypeInvalid,
       eSectionTypeDWARFDebugTuIndex},
      {SectionKind::Addr, eSectionTypeDWARFDebugAddr, eSectionTypeInvalid},
      {SectionKind::Aranges, eSectionTypeDWARFDebugAranges,
       eSectionTypeInvalid},
      {SectionKind::Line, eSectionTypeDWARFDebugLine, eSectionTypeInvalid},
      {SectionKind::Ranges, eSectionTypeDWARFDebugRanges, eSectionTypeInvalid},
      {SectionKind::RngLists, eSectionTypeDWARFDebugRngLists,
       eSectionTypeInvalid},
      {SectionKind::Loc, eSectionTypeDWARFDebugLoc, eSectionTypeInvalid},
      {SectionKind::LocLists, eSectionTypeDWARFDebugLocLists,
       eSectionTypeInvalid}};
  for (const Names &Entry : Table)
    if (Type != eSectionTypeInvalid &&
        Type == (IsSplit ? Entry.Split : Entry.Main))
      return Entry.Kind;
  return std::nullopt;
}

bool isSharedLink(const SectionSP &Which) {
  StringRef Name = Which->GetName().GetCString();
  return Name == ".gnu_debugaltlink" || Name == ".debug_sup";
}

/// Like LLDB, takes the first section of each type.
void collect(const SectionList &List, const ObjectFile &Object, bool IsSplit,
             ObjectInfo &Info) {
  for (const SectionSP &Each : List) {
    SectionType Type = Each->GetType();
    if (Each->GetFileSize()) {
      Info.HasDebugNames |= Type == eSectionTypeDWARFDebugNames;
      Info.HasAppleTables |= llvm::is_contained(
          {eSectionTypeDWARFAppleNames, eSectionTypeDWARFAppleTypes,
           eSectionTypeDWARFAppleNamespaces, eSectionTypeDWARFAppleObjC},
          Type);
    }
    if (std::optional<SectionKind> Kind = kindOf(Type, IsSplit))
      if (SectionInfo &Slot = Info.Sections[size_t(*Kind)]; !Slot)
        Slot = {Each,
                handleOf(*Each),
                Each->GetFileOffset(),
                Each->GetFileSize(),
                isCompressed(*Each),
                Each->GetObjectFile() == &Object};
    collect(Each->GetChildren(), Object, IsSplit, Info);
  }
}

/// LLDB_INVALID_ADDRESS if there is none.
addr_t firstCodeAddress(const SectionList &List, addr_t Parent = 0) {
  addr_t First = LLDB_INVALID_ADDRESS;
  for (const SectionSP &Each : List) {
    addr_t Own = Parent + Each->m_file_addr;
    First = std::min(First, Each->GetType() == eSectionTypeCode
                                ? Own
                                : firstCodeAddress(Each->GetChildren(), Own));
  }
  return First;
}

} // namespace

unsigned majorVersion() { return FASTINDEX_LLDB; }

SdkSlots slots() {
  using ReadWhole = size_t (ObjectFile::*)(Section *, DataExtractor &);
  using ResolveAddress = uint32_t (SymbolFile::*)(
      const Address &, SymbolContextItem, SymbolContext &);
  using ByRegex = void (SymbolFile::*)(const RegularExpression &, bool,
                                       SymbolContextList &);
#if FASTINDEX_LLDB >= 19
  auto AskedOfSplitFiles = &SymbolFile::GetDebugInfoSize;
#else
  ObjectFile *(SymbolFile::*AskedOfSplitFiles)() = &SymbolFile::GetObjectFile;
#endif
  SdkSlots Slots{
      slotOf(&SymbolFile::CalculateAbilities),
      slotOf(AskedOfSplitFiles),
      slotOf(&SymbolFile::GetDebugInfoIndexWasSavedToCache),
      slotOf(&SymbolFile::GetModuleMutex),
      slotOf(&SymbolFile::GetTypeSystemForLanguage),
      slotOf(static_cast<ResolveAddress>(&SymbolFile::ResolveSymbolContext)),
      slotOf(static_cast<ByRegex>(&SymbolFile::FindFunctions)),
      slotOf(&SymbolFile::GetSymtab),
      slotOf(&SymbolFile::ParseLineTable),
      slotOf(static_cast<ReadWhole>(&ObjectFile::ReadSectionData)),
      slotOf(&ObjectFile::ParseSymtab),
      slotOf(&ObjectFile::SetLoadAddress)};
  addBreakpointSlots(Slots);
  return Slots;
}

std::string pathOf(const FileSpec &File) {
  llvm::SmallString<256> Path(StringRef(File.m_directory.GetCString()));
  llvm::sys::path::append(Path, StringRef(File.m_filename.GetCString()));
  return std::string(Path);
}

OwnedBytes bytesOf(DataExtractor &Data) {
  return {{Data.GetDataStart(), Data.GetDataEnd()}, Data.GetSharedDataBuffer()};
}

OwnedBytes contentOf(ObjectFile &Object) { return bytesOf(dataOf(Object)); }

std::string objectPath(SymbolFile &File) {
  return pathOf(File.GetObjectFile()->GetFileSpec());
}

SymbolFile *openSymbolFile(ObjectFile &Object) {
  ModuleSP Owner = Object.GetModule();
  return Owner ? Owner->GetSymbolFile(/*can_create=*/false) : nullptr;
}

ObjectInfo describe(SymbolFile &File, bool IsSplit) {
  ObjectFile &Object = *File.GetObjectFile();
  ModuleSP Owner = Object.GetModule();
  ObjectInfo Info;
  if (!Owner)
    return Info;
  Info.Path = objectPath(File);
  Info.ModulePath = pathOf(Owner->GetFileSpec());
  Info.Module = Owner;
  Info.ModuleMutex = &Owner->GetMutex();
  Info.Offset = Object.GetFileOffset();
  Info.Content = contentOf(Object);
  Info.LittleEndian = Object.GetByteOrder() == eByteOrderLittle;
  Info.AddressSize = Object.GetAddressByteSize();
  const Module &Dynamic = *Owner;
  Info.InDebugMap =
      StringRef(typeid(Dynamic).name()).contains("DebugMapModule");
  if (const SectionList *List =
          IsSplit ? Object.GetSectionList(/*update_module_section_list=*/false)
                  : Owner->GetSectionList()) {
    collect(*List, Object, IsSplit, Info);
    addr_t Code = firstCodeAddress(*List);
    Info.FirstCodeAddress = Code == LLDB_INVALID_ADDRESS ? 0 : Code;
  }
  // The module's list lacks most sections of a separate debug file.
  if (const SectionList *Own =
          Object.GetSectionList(/*update_module_section_list=*/false))
    Info.NamesSharedFile = llvm::any_of(*Own, isSharedLink);
  return Info;
}

SectionInfo turnLinkIntoStrings(SymbolFile &File) {
  for (const SectionSP &Each :
       *File.GetObjectFile()->GetModule()->GetSectionList())
    if (isSharedLink(Each)) {
      Each->m_type = eSectionTypeDWARFDebugStr;
      return {.Owner = Each, .Handle = handleOf(*Each), .IsOwn = true};
    }
  return {};
}

OwnedBytes readSection(Section &Which) {
  SBData Holder;
  auto &Data = unwrap<DataExtractor>(Holder);
  Which.GetObjectFile()->ReadSectionData(&Which, Data);
  return bytesOf(Data);
}

bool isCompressed(const Section &Which) {
  const ObjectFile &Object = *Which.GetObjectFile();
  // Other formats give the bit another meaning.
  return Which.Test(llvm::ELF::SHF_COMPRESSED) &&
         StringRef(typeid(Object).name()) == "13ObjectFileELF";
}

void provideSection(Section &Which, const OwnedBytes &Content,
                    DataExtractor &Into) {
  DataExtractor &File = dataOf(*Which.GetObjectFile());
  Into.SetByteOrder(File.GetByteOrder());
  Into.SetAddressByteSize(File.GetAddressByteSize());
  Into.GetSharedDataBuffer() = std::make_shared<SharedBuffer>(Content);
  Into.m_start = Content.Data.begin();
  Into.m_end = Content.Data.end();
}

std::recursive_mutex &moduleMutex(SymbolFile &File) {
  return File.GetModuleMutex();
}

void makeNoTypeSystem(void *Result) {
  new (Result) llvm::Expected<TypeSystemSP>(TypeSystemSP());
}

/// No DIE begins at offset 0, so LLDB silently finds none.
void readUnitHeaders(SymbolFile &File) { File.ResolveTypeUID(0); }

void readPackageHeaders(SymbolFile &File) {
  linkSplitUnit(File, DieRef::PackageFile);
}

uint32_t countCompileUnits(SymbolFile &File) {
  return File.GetNumCompileUnits();
}

void markLoadedFromCache(SymbolFile &File) {
  File.SetDebugInfoIndexWasLoadedFromCache();
}

bool wasSavedToCache(SymbolFile &File) {
  return File.GetDebugInfoIndexWasSavedToCache();
}

uint64_t debugInfoSize(SymbolFile &File) { return File.GetDebugInfoSize(); }

void askSplitFiles(SymbolFile &File, [[maybe_unused]] bool OpenDwos) {
#if FASTINDEX_LLDB >= 19
  File.GetDebugInfoSize(OpenDwos);
#else
  // This makes a dictionary, whose vtable liblldb hides.
  SBStructuredData Holder;
  Holder.SetFromJSON("{}");
  File.GetSeparateDebugInfo(
      *unwrap<StructuredDataImpl>(Holder).GetObjectSP()->GetAsDictionary(),
      /*errors_only=*/true);
#endif
}

void resolveTypeAt(SymbolFile &File, DieRef Ref) {
  File.ResolveTypeUID(std::bit_cast<user_id_t>(StockRef(Ref)));
}

void linkSplitUnit(SymbolFile &File, uint32_t UnitIndex) {
  resolveTypeAt(File, DieRef(UnitIndex, /*InTypes=*/false, 0));
}

lookup::Function readLookupInfo(const void *LookupInfo) {
  const auto &Info = *static_cast<const Module::LookupInfo *>(LookupInfo);
  lookup::Function Query{Info.GetName().GetCString(),
                         Info.GetLookupName().GetCString()};
  for (auto [Kind, Which] : {std::pair{eFunctionNameTypeFull, Table::Fullnames},
                             {eFunctionNameTypeBase, Table::Basenames},
                             {eFunctionNameTypeMethod, Table::Methods},
                             {eFunctionNameTypeSelector, Table::Selectors}})
    if (Info.GetNameTypeMask() & Kind)
      Query.Tables |= tableSet(Which);
  return Query;
}

lookup::TypeInScope readTypeQuery([[maybe_unused]] void *Opaque) {
  lookup::TypeInScope Names;
#if FASTINDEX_LLDB >= 20
  auto &Query = *static_cast<TypeQuery *>(Opaque);
  llvm::ArrayRef<CompilerContext> Path = Query.GetContextRef();
  Names.WantsAll = !Query.GetFindOne();
  if (!Path.empty())
    Names.Wanted = Path.back().name.GetCString();
  if (Path.size() >= 2 && !Query.GetModuleSearch() &&
      !Query.GetSearchByMangledName())
    Names.Parent = Path[Path.size() - 2].name.GetCString();
#endif
  return Names;
}

const char *intern(StringRef Text) {
  SBStream Stream;
  Stream.Print(Text.str().c_str());
  return Stream.GetData();
}

void poke(SymbolFile &File, Poke Which) {
  // Zeroes are an empty list, an invalid context and an empty expression.
  alignas(16) char Blank[256] = {};
  auto As = [&]<class T>() -> T & { return *reinterpret_cast<T *>(Blank); };
  auto Name = std::bit_cast<ConstString>(intern("probe"));
  switch (Which) {
  case Poke::Preload:
    return File.PreloadSymbols();
  case Poke::GlobalsByName:
    return File.FindGlobalVariables(Name, CompilerDeclContext(), 1,
                                    As.operator()<VariableList>());
  case Poke::GlobalsByRegex:
    return File.FindGlobalVariables(As.operator()<RegularExpression>(), 1,
                                    As.operator()<VariableList>());
  case Poke::FunctionsByRegex:
    return File.FindFunctions(As.operator()<RegularExpression>(), false,
                              As.operator()<SymbolContextList>());
  case Poke::Namespace:
    File.FindNamespace(Name, CompilerDeclContext(), false);
    return;
  case Poke::Dump: {
    SBStream Sink;
    return File.Dump(unwrap<Stream>(Sink));
  }
  }
}

} // namespace fastindex::plugin::sdk
