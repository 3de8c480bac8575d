// Filling LLDB's `Symtab`. Which tables LLDB reads for a module depends on its
// debug files, its settings and its version. So LLDB's own parser runs first,
// on a file from which we hide the symbols' names and `.eh_frame`. That shows
// which tables it would read, and leaves the PLT and the entry point to it, at
// the cost of one pass over entries that make no symbol.

#include "lldb/host/hooks/SymtabFiller.h"
#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/symtab/FrameInfo.h"
#include "lldb/host/access/symtab/Symtab.h"
#include "lldb/host/bridge/HostDemangler.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/hooks/SectionNumbers.h"
#include "support/Chunks.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

using access::Section;
using access::SectionFacts;

/// Answers LLDB's reads of sections while its parser runs.
struct BulkHider {
  Returned read(const Call &C) {
    auto &Which = C.arg<Section>(1);
    auto &Data = C.arg<access::DataExtractor>(2);
    if (access::FrameInfo *Frames = access::framesOf(Owner);
        Frames && &Data == &access::dataOf(*Frames)) {
      FrameRead = C;
      return {};
    }
    // LLDB reads a table and then its names, but for the PLT it reads the
    // relocations first.
    Word Size = C.forward();
    SectionFacts Facts = access::factsOf(Which);
    InPlt |= Facts.Is == SectionFacts::Role::Relocations ||
             Owners.size() == MostTables;
    if (InPlt)
      return Size;
    if (EntryData) {
      Tables.back().Strings = share(access::keepBytes(Data));
      Tables.back().StringsIndex = Facts.Id;
      Owners.push_back(EntryOwner);
      // What LLDB learns from these, it keeps where we cannot put it.
      symbols::MappingSymbols Marks = mappingSymbolsOf(Tables.back());
      provideSection(Which, Marks.Entries, *std::exchange(EntryData, nullptr));
      IdsTaken += Marks.Count;
      return Marks.Count ? Size : 0;
    }
    if (Size && asWord(Facts.Object) == C.Args[0] &&
        Facts.Is == SectionFacts::Role::Symbols) {
      EntryOwner = Facts.Object;
      EntryData = &Data;
      Tables.push_back({share(access::contentOf(*Facts.Object)).Data,
                        uint32_t(Facts.Id), share(access::keepBytes(Data))});
    }
    return Size;
  }

  access::Module &Owner;
  std::vector<symbols::ElfTable> &Tables;
  size_t MostTables = 1;
  /// Of each table.
  std::vector<access::ObjectFile *> Owners;
  /// By the mapping symbols, before the trampolines got theirs.
  uint32_t IdsTaken = 0;
  std::optional<Call> FrameRead;
  /// Of the table whose names come next.
  access::ObjectFile *EntryOwner = nullptr;
  access::DataExtractor *EntryData = nullptr;
  bool InPlt = false;
};

class LldbSymtab final : public EmptySymtab {
public:
  LldbSymtab(const Call &Parse, access::Module &Owner)
      : EmptySymtab(refTo(Owner),
                    symbols::NameRules::forLldb(seam::layout().Major),
                    hostDemangler()),
        Parse(Parse), Owner(Owner) {}

  Expected<SymbolSources> sources() override {
    access::ObjectFacts Facts = access::factsOf(Object);
    if (Facts.IsInMemory)
      return createStringError("it is read from a process's memory");
    if (Error E = symbols::checkMachine(share(access::contentOf(Object)).Data))
      return E;
    if (access::Path Name = access::pathOf(Object);
        Name.ends_with(".oat") || Name.ends_with(".odex"))
      return createStringError("it is for Android's runtime");
    const access::SectionList *Unified = access::sectionsOf(Owner);
    if (!Unified)
      return createStringError("it has no sections");
    Numbers.emplace(*Unified);

    SymbolSources Found;
    bool IsKnown = takeSymbols(Found, parseWithoutBulk(Found));
    access::clear(Table);
    if (!IsKnown)
      return createStringError("its symbols are in no section");
    if (access::FrameInfo *Frames = access::framesOf(Owner)) {
      Found.FrameSection =
          share(access::keepBytes(access::dataOf(*Frames))).Data;
      Found.FrameAddress = access::addressOf(access::sectionOf(*Frames));
      Found.AddressSize = Facts.AddressSize;
    }
    Found.Layout = Numbers->layout(sectionsOf(access::objectFileOf(Table)),
                                   sectionsOf(Object));
    return Found;
  }

  void install(const SymbolTable &Made, IndexedNames Names) override {
    access::NewSymbols New{
        Made.List.Symbols,   Made.List.Names,
        Names.OfSymbols,     TrampolineNames,
        Numbers->sections(), seam::vtable(Class::Symbol).live()};
    access::resize(Table, New.Symbols.size());
    Chunks Runs(New.Symbols.size());
    constexpr size_t Indexes = 2;
    parallelFor(
        Indexes + Runs.count(), Runs.workers(), [&](size_t Job, unsigned) {
          if (Job >= Indexes) {
            auto Run = Runs[Job - Indexes];
            access::construct(Table, New, *Run.begin(),
                              *Run.begin() + Run.size());
          } else if (Job == 0) {
            access::setAddressOrder(Table, Made.ByAddress);
          } else if (access::FrameInfo *Frames = access::framesOf(Owner)) {
            access::setFrameIndex(*Frames, Made.Frames.Frames,
                                  Made.Frames.CieOffsets);
          }
        });
    setNameMaps(Names);
  }

  size_t parse(
      function_ref<std::optional<IndexedNames>(ArrayRef<symbols::Name>)> Index)
      override {
    Parse.forward();
    size_t Count = access::countSymbols(Table);
    if (!Index)
      return Count;
    std::vector<symbols::Name> Names(Count);
    Chunks(Count).forEachItem([&](size_t I) {
      if (access::SymbolName Each = access::nameOf(Table, I); !Each.IsMadeUp)
        Names[I] = symbols::Name::ofSymbol(Each.Mangled ? Each.Mangled
                                                        : Each.Demangled,
                                           Each.IsFunction, Rules);
    });
    if (std::optional<IndexedNames> Indexed = Index(Names)) {
      Chunks(Count).forEachItem([&](size_t I) {
        if (auto [Mangled, Demangled] = Indexed->OfSymbols[I];
            Mangled && Demangled)
          access::setDemangled(Table, I, Demangled);
      });
      setNameMaps(*Indexed);
    }
    return Count;
  }

private:
  static const access::SectionList *sectionsOf(access::ObjectFile &File) {
    return access::sectionsOf(File, /*JoinsModule=*/true);
  }

  void setNameMaps(IndexedNames &Names) {
    auto [Full, Base, Method] = access::takeOverNameMaps(Table);
    Full.swap(Names.Full);
    Base.swap(Names.Base);
    Method.swap(Names.Method);
  }

  /// Gives the number of ids that went to symbols which we make ourselves.
  uint32_t parseWithoutBulk(SymbolSources &Found) {
    BulkHider Hider{Owner, Found.Tables};
    access::visitAll(*sectionsOf(Object), [&](Section &Each) {
      if (StringRef(access::factsOf(Each).Name) == ".gnu_debugdata")
        Hider.MostTables = 2;
    });
    access::withoutFrameIndex(Owner, [&] {
      seam::Intercept Hiding([&](const Call &C) {
        return C.Which == Method::ReadSectionData ? Hider.read(C) : C.handle();
      });
      Parse.forward();
    });
    if (Hider.FrameRead)
      Hider.FrameRead->forward();
    for (auto [Each, File] : zip(Found.Tables, Hider.Owners)) {
      Each.Sections =
          Numbers->byIndex(*access::sectionsOf(*File, /*JoinsModule=*/false));
      if (access::isRelocatable(*File))
        for (symbols::ElfTable::Section &In : Each.Sections)
          In.Origin = 0;
    }
    return Hider.IdsTaken;
  }

  /// False if LLDB has made any other than trampolines and the entry point.
  bool takeSymbols(SymbolSources &Found, uint32_t IdsTaken) {
    for (size_t I : seq(access::countSymbols(Table))) {
      symbols::Symbol Copy;
      Section *In = access::readSymbol(Table, I, Copy);
      if (!Copy.IsSynthetic || !In || Found.Entry)
        return false;
      Copy.Id -= IdsTaken;
      Copy.Section = Numbers->numberOf(*In);
      if (Copy.Is == symbols::Kind::Trampoline) {
        Found.Trampolines.push_back(Copy);
        TrampolineNames.push_back(access::nameOf(Table, I));
        continue;
      }
      uint64_t Offset = 0;
      if (access::entryPointOf(Object, Offset) != In)
        return false;
      Found.Entry = {access::addressOf(*In) + Offset, Copy};
    }
    return true;
  }

  const Call &Parse;
  access::Module &Owner;
  access::ObjectFile &Object = Parse.arg<access::ObjectFile>(0);
  access::Symtab &Table = Parse.arg<access::Symtab>(1);
  std::optional<SectionNumbers> Numbers;
  std::vector<PooledName> TrampolineNames;
};

} // namespace

bool withEmptySymtab(const Call &Parse,
                     function_ref<void(EmptySymtab &)> Fill) {
  auto &Object = Parse.arg<access::ObjectFile>(0);
  std::shared_ptr<access::Module> Owner = bridge::moduleOf(Object);
  if (!Owner || access::objectFileOf(*Owner) != &Object)
    return false;
  LldbSymtab Table(Parse, *Owner);
  // LLDB times this whole call, and would count its parser's part twice.
  access::withoutSymbolTime(*Owner, [&] { Fill(Table); });
  return true;
}

} // namespace fastindex::plugin::bridge
