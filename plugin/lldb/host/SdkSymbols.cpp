// Filling LLDB's `Symtab`. LLDB's own parser runs first, on a file from which
// we hide the symbols' names and `.eh_frame`. That shows which tables it would
// read, and leaves the PLT and the entry point to it.

#include "lldb/host/SdkSymbols.h"
#include "lldb/Core/Module.h"
#include "lldb/Symbol/DWARFCallFrameInfo.h"
#include "lldb/Symbol/ObjectFile.h"
#include "lldb/host/Sdk.h"
#include "lldb/host/SdkSections.h"
#include "lldb/host/SdkSymtab.h"
#include "support/Chunks.h"

using namespace lldb;
using namespace lldb_private;
using llvm::ArrayRef;
using llvm::createStringError;
using llvm::StringRef;

// Declared by the SDK, but not exported by liblldb.
AddressRange::AddressRange() = default;
AddressRange::~AddressRange() = default;

namespace fastindex::plugin::sdk {
namespace {

/// In the order of symbols::Kind.
constexpr SymbolType Types[] = {eSymbolTypeInvalid,    eSymbolTypeAbsolute,
                                eSymbolTypeUndefined,  eSymbolTypeCode,
                                eSymbolTypeResolver,   eSymbolTypeData,
                                eSymbolTypeSourceFile, eSymbolTypeTrampoline};

/// Fills a `RangeDataVector` from items that are in its order.
template <class Ranges, class Item, class Converter>
void fillRanges(Ranges &Into, ArrayRef<Item> Sorted, Converter Convert) {
  Into.Clear();
  Into.m_entries.reserve(Sorted.size());
  for (const Item &Each : Sorted)
    Into.m_entries.emplace_back(Convert(Each));
  if (!Sorted.empty())
    Into.ComputeUpperBounds(0, Sorted.size());
}

class RealSymbols final : public StockSymbols {
public:
  RealSymbols(const Call &Parse, ModuleSP Owner)
      : Parse(Parse), Owner(std::move(Owner)),
        Object(*asPointer<ObjectFile>(Parse.Args[0])),
        Table(*asPointer<Symtab>(Parse.Args[1])) {}

  /// LLDB times this whole call, and would count its parser's part twice.
  ~RealSymbols() override { Owner->m_symtab_parse_time.value = TimeBefore; }

  ModuleRef module() override { return {Owner, pathOf(Owner->GetFileSpec())}; }

  llvm::Expected<SymbolSources> sources() override {
    if (Object.IsInMemory())
      return createStringError("it is read from a process's memory");
    if (llvm::Error E = symbols::checkMachine(contentOf(Object).Data))
      return E;
    if (StringRef Name = Object.GetFileSpec().m_filename.GetCString();
        Name.ends_with(".oat") || Name.ends_with(".odex"))
      return createStringError("it is for Android's runtime");
    const SectionList *Unified = Owner->GetSectionList();
    if (!Unified)
      return createStringError("it has no sections");
    Numbers.emplace(*Unified);

    SymbolSources Found;
    parseWithoutBulk(Found);
    bool IsKnown = takeSymbols(Found);
    clear(Table);
    if (!IsKnown)
      return createStringError("its symbols are in no section");
    if (DWARFCallFrameInfo *Frames = framesOf(*Owner)) {
      Found.FrameSection = {Frames->m_cfi_data.GetDataStart(),
                            Frames->m_cfi_data.GetDataEnd()};
      Found.FrameAddress = addressOf(*Frames->m_section_sp);
      Found.AddressSize = Object.GetAddressByteSize();
    }
    Found.Layout = Numbers->layout(Table.GetObjectFile()->GetSectionList(),
                                   Object.GetSectionList());
    return Found;
  }

  void install(const SymbolTable &Made, ArrayRef<PooledName> Names) override {
    std::vector<RawSymbol> &Symbols = symbolsOf(Table);
    Symbols.resize(Made.List.Symbols.size());
    Chunks Runs(Symbols.size());
    constexpr size_t Indexes = 2;
    parallelFor(Indexes + Runs.count(), Runs.workers(),
                [&](size_t Job, unsigned) {
                  if (Job == 0)
                    installAddresses(Made.ByAddress);
                  else if (Job == 1)
                    installFrames(Made.Frames);
                  else
                    construct(Made.List, Names, Runs[Job - Indexes]);
                });
  }

  void parse() override { Parse.forward(); }

  std::vector<symbols::Name> names(symbols::NameRules Rules) override {
    std::vector<symbols::Name> Names(size());
    Chunks(size()).forEachItem([&](size_t I) {
      const Symbol &Each = symbolsOf(Table)[I].get();
      auto [Mangled, Demangled] = nameOf(Each);
      SymbolType Type = Each.GetType();
      if (!Each.IsSynthetic() && Type != eSymbolTypeTrampoline)
        Names[I] = symbols::Name::ofSymbol(
            Mangled ? Mangled : Demangled,
            Type == eSymbolTypeCode || Type == eSymbolTypeResolver, Rules);
    });
    return Names;
  }

  void setDemangled(ArrayRef<PooledName> Names) override {
    Chunks(size()).forEachItem([&](size_t I) {
      if (Names[I].Mangled && Names[I].Demangled)
        symbolsOf(Table)[I].get().m_mangled.m_demangled.m_string =
            Names[I].Demangled;
    });
  }

  void setNameMaps(NameMaps Maps) override {
    nameMapOf(Table, eFunctionNameTypeNone) = std::move(Maps.Full);
    nameMapOf(Table, eFunctionNameTypeBase) = std::move(Maps.Base);
    nameMapOf(Table, eFunctionNameTypeMethod) = std::move(Maps.Method);
    Table.m_name_indexes_computed = true;
  }

  size_t size() override { return symbolsOf(Table).size(); }

private:
  void parseWithoutBulk(SymbolSources &Found) {
    // After `target symbols add` the FDEs are known already.
    DWARFCallFrameInfo *Frames = framesOf(*Owner);
    DWARFCallFrameInfo::FDEEntryMap Known;
    bool HadFrames = Frames && Frames->m_fde_index_initialized;
    if (HadFrames)
      Known.m_entries.swap(Frames->m_fde_index.m_entries);

    Section *Entries = nullptr;
    DataExtractor *EntryData = nullptr;
    bool InPlt = false;
    size_t MostTables =
        1 + llvm::any_of(*Object.GetSectionList(), [](const SectionSP &Each) {
          return StringRef(Each->GetName().GetCString()) == ".gnu_debugdata";
        });
    std::optional<Call> FrameRead;
    {
      seam::Intercept Hider([&](const Call &C) -> Word {
        if (!C.is(Class::ElfFile, seam::layout().Sdk.ReadSectionData))
          return C.handle();
        Section &Which = *asPointer<Section>(C.Args[1]);
        DWARFCallFrameInfo *Reader = framesOf(*Owner);
        if (Reader && C.Args[2] == asWord(&Reader->m_cfi_data)) {
          FrameRead = C;
          return 0;
        }
        // LLDB reads a table and then its names, but for the PLT it reads the
        // relocations first.
        Word Size = C.forward();
        InPlt |= Which.GetType() == eSectionTypeELFRelocationEntries ||
                 Owners.size() == MostTables;
        if (InPlt)
          return Size;
        auto &Data = *asPointer<DataExtractor>(C.Args[2]);
        if (Entries) {
          Found.Tables.back().Strings = bytesOf(Data);
          Found.Tables.back().StringsIndex = Which.GetID();
          Owners.push_back(std::exchange(Entries, nullptr)->GetObjectFile());
          // What LLDB learns from these, it keeps where we cannot put it.
          symbols::MappingSymbols Marks = mappingSymbolsOf(Found.Tables.back());
          provideSection(Which, Marks.Entries, *EntryData);
          IdsTaken += Marks.Count;
          return Marks.Count ? Size : 0;
        }
        if (Size && Which.GetObjectFile() == asPointer<ObjectFile>(C.Args[0]) &&
            llvm::is_contained(
                {eSectionTypeELFSymbolTable, eSectionTypeELFDynamicSymbols},
                Which.GetType())) {
          Entries = &Which;
          EntryData = &Data;
          Found.Tables.push_back({contentOf(*Which.GetObjectFile()).Data,
                                  uint32_t(Which.GetID()), bytesOf(Data)});
        }
        return Size;
      });
      Parse.forward();
    }

    Frames = framesOf(*Owner);
    if (FrameRead)
      FrameRead->forward();
    if (Frames) {
      Frames->m_fde_index.m_entries.swap(Known.m_entries);
      Frames->m_fde_index_initialized = HadFrames;
    }
    for (auto [Each, File] : llvm::zip(Found.Tables, Owners)) {
      Each.Sections = Numbers->byIndex(*File->m_sections_up);
      if (File->CalculateType() == ObjectFile::eTypeObjectFile)
        for (symbols::ElfTable::Section &In : Each.Sections)
          In.Origin = 0;
    }
  }

  /// False if LLDB has made any other than trampolines and the entry point.
  bool takeSymbols(SymbolSources &Found) {
    for (RawSymbol &Raw : symbolsOf(Table)) {
      const Symbol &Each = Raw.get();
      SectionSP In = Each.GetAddressRef().GetSection();
      if (!Each.IsSynthetic() || !In || Found.Entry)
        return false;
      symbols::Symbol Copy{.Value = Each.GetAddressRef().GetOffset(),
                           .Id = Each.GetID() - IdsTaken,
                           .Section = Numbers->numberOf(In),
                           .IsExternal = Each.IsExternal(),
                           .IsSynthetic = true};
      if (Each.GetType() == eSymbolTypeTrampoline) {
        Copy.Is = symbols::Kind::Trampoline;
        Copy.HasSize = true;
        Copy.Size = Each.m_addr_range.GetByteSize();
        Found.Trampolines.push_back(Copy);
        TrampolineNames.push_back(nameOf(Each));
        continue;
      }
      Address Start = Object.GetEntryPointAddress();
      if (Start.GetSection() != In)
        return false;
      Copy.Is = symbols::Kind::Code;
      Found.Entry = {addressOf(*In) + Start.GetOffset(), Copy};
    }
    return true;
  }

  void construct(const symbols::SymbolList &List, ArrayRef<PooledName> Names,
                 llvm::iota_range<size_t> Run) {
    // Threads that counted each reference would fight over one cache line.
    llvm::SmallDenseMap<uint32_t, int> References;
    for (size_t I : Run) {
      const symbols::Symbol &From = List.Symbols[I];
      RawSymbol &Raw = symbolsOf(Table)[I];
      std::ranges::fill(Raw.Storage, 0);
      std::memcpy(Raw.Storage, &SymbolVptr, sizeof(SymbolVptr));
      Symbol &New = Raw.get();
      New.m_uid = From.Id;
      New.m_is_synthetic = From.IsSynthetic;
      New.m_is_external = From.IsExternal;
      New.m_is_weak = From.IsWeak;
      // Not m_size_is_synthesized: LLDB loses it when it shrinks its table.
      New.m_size_is_valid = From.HasSize;
      New.m_type = Types[size_t(From.Is)];
      New.m_flags = From.Flags;
      PooledName Called = {};
      if (I < Names.size()) {
        Called = Names[I];
        New.m_contains_linker_annotations = List.Names[I].IsVersioned;
      } else if (I - Names.size() < TrampolineNames.size()) {
        Called = TrampolineNames[I - Names.size()];
      }
      New.m_mangled.m_mangled.m_string = Called.Mangled;
      New.m_mangled.m_demangled.m_string = Called.Demangled;
      New.m_addr_range.m_byte_size = From.Size;
      Address &Where = New.GetAddressRef();
      Where.m_offset = From.Value;
      if (From.Section == symbols::Symbol::NoSection)
        continue;
      const SectionSP &In = (*Numbers)[From.Section];
      Where.m_section_wp._M_ptr = In.get();
      Where.m_section_wp._M_refcount._M_pi = In._M_refcount._M_pi;
      ++References[From.Section];
    }
    for (auto [Number, Count] : References)
      std::atomic_ref((*Numbers)[Number]._M_refcount._M_pi->_M_weak_count) +=
          Count;
  }

  void installAddresses(ArrayRef<symbols::AddressOrder::Entry> ByAddress) {
    fillRanges(Table.m_file_addr_to_index, ByAddress, [](const auto &Each) {
      return Symtab::FileRangeToIndexMap::Entry(Each.Address, Each.Size,
                                                Each.Symbol);
    });
    Table.m_file_addr_to_index_computed = size() != 0;
  }

  void installFrames(const symbols::FrameIndex &Index) {
    DWARFCallFrameInfo *Frames = framesOf(*Owner);
    if (!Frames || Frames->m_fde_index_initialized)
      return;
    // LLDB parses a CIE that is listed as null when it first needs it.
    for (uint32_t Offset : Index.CieOffsets)
      Frames->m_cie_map.try_emplace(Offset);
    fillRanges(Frames->m_fde_index, ArrayRef(Index.Frames),
               [](const auto &Each) {
                 return DWARFCallFrameInfo::FDEEntryMap::Entry(
                     Each.Address, Each.Size, Each.Offset);
               });
    Frames->m_fde_index_initialized = true;
  }

  const Call Parse;
  const ModuleSP Owner;
  ObjectFile &Object;
  Symtab &Table;
  const Word SymbolVptr = seam::vtable(Class::Symbol).live();
  std::optional<SectionNumbers> Numbers;
  /// Of each table that was found.
  std::vector<ObjectFile *> Owners;
  std::vector<PooledName> TrampolineNames;
  /// By the mapping symbols, before the trampolines got theirs.
  uint32_t IdsTaken = 0;
  const uint64_t TimeBefore = Owner->m_symtab_parse_time.value;
};

} // namespace

std::unique_ptr<StockSymbols> symbolsToFill(const Call &Parse) {
  auto *Object = asPointer<ObjectFile>(Parse.Args[0]);
  ModuleSP Owner = Object->GetModule();
  if (!Owner || Owner->GetObjectFile() != Object)
    return nullptr;
  return std::make_unique<RealSymbols>(Parse, std::move(Owner));
}

bool isOwnTable(const Call &Parse) {
  Symtab *Own = asPointer<ObjectFile>(Parse.Args[0])->m_symtab_up.get();
  return Own && asWord(Own) == Parse.Args[1];
}

double symbolSeconds(const void *Opaque) {
  const auto &Owner = *static_cast<const Module *>(Opaque);
  return (Owner.m_symtab_parse_time.get() + Owner.m_symtab_index_time.get())
      .count();
}

} // namespace fastindex::plugin::sdk
