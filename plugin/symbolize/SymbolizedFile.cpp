#include "symbolize/SymbolizedFile.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace fastindex {

SymbolizedFile::SymbolizedFile(const DebugInfo &Program, Binary Object, Role As,
                               std::unique_ptr<UnitTable> Loaded)
    : Program(Program), Object(std::move(Object)), As(As),
      Debug(std::move(Loaded)), Units(Debug->units().size()),
      Abbrevs(Debug->numAbbrevGroups()) {}

Expected<std::unique_ptr<SymbolizedFile>>
SymbolizedFile::load(const DebugInfo &Program, const Binary &Object, Role As) {
  SmallVector<SectionKind, NumSectionKinds> Kinds{ArrayRef(DieSections)};
  Kinds.append({SectionKind::Line, SectionKind::RngLists, SectionKind::Ranges,
                SectionKind::Addr, SectionKind::Aranges});
  Expected<Sections> Data = Object.loadAll(Kinds, As == Role::Split);
  if (!Data) {
    // A section that cannot be read need not cost the others.
    Program.warn(Data.takeError());
    erase_if(Kinds, [&](SectionKind Kind) {
      return errorToBool(Object.loadAll(Kind, As == Role::Split).takeError());
    });
    Data = Object.loadAll(Kinds, As == Role::Split);
  }
  if (!Data)
    return Data.takeError();
  auto Debug = UnitTable::create(
      std::move(*Data), [&](Error Damage) { Program.warn(std::move(Damage)); });
  if (!Debug)
    return Debug.takeError();
  std::unique_ptr<SymbolizedFile> File(
      new SymbolizedFile(Program, Object, As, std::move(*Debug)));
  uint64_t Dwarf = 0;
  for (Bytes Section : File->Debug->sections().Data)
    Dwarf += Section.size();
  Program.counters().DwarfBytes += Dwarf;
  Program.counters().Bytes += Object.content().size() + Dwarf;
  if (As == Role::Main && Object.object().isELF() &&
      Object.object().isRelocatableObject())
    File->readLineRelocations();
  return File;
}

/// Reads only relocations that loading the section has checked.
void SymbolizedFile::readLineRelocations() {
  const object::ObjectFile &File = Object.object();
  auto Loaded = find_if(File.sections(), [](object::SectionRef Each) {
    return expectedToOptional(Each.getName()).value_or("").ltrim("._") ==
               "debug_line" &&
           !Each.isVirtual();
  });
  for (object::SectionRef Section : File.sections()) {
    auto Target = expectedToOptional(Section.getRelocatedSection());
    if (Loaded == File.section_end() || Target != Loaded)
      continue;
    for (object::RelocationRef Each : Section.relocations()) {
      object::symbol_iterator Symbol = Each.getSymbol();
      if (Symbol == File.symbol_end())
        continue;
      auto Home = expectedToOptional(Symbol->getSection());
      if (Home && *Home != File.section_end())
        LineAddressSections[Each.getOffset()] = (*Home)->getIndex();
    }
    return;
  }
}

uint64_t SymbolizedFile::sectionOfLineAddress(uint64_t Offset) const {
  auto Found = LineAddressSections.find(Offset);
  return Found == LineAddressSections.end() ? LineTable::NoSection
                                            : Found->second;
}

std::unique_ptr<DwarfUnit>
SymbolizedFile::openUnit(const Unit &Header, const DwarfUnit *Skeleton) const {
  const AbbrevTable *Table = ensureOrWarn(
      Abbrevs[Header.AbbrevGroup], Program,
      [&]() -> Expected<std::unique_ptr<AbbrevTable>> {
        auto New = std::make_unique<AbbrevTable>();
        if (Error E = New->parse(Debug->sections(), Header.AbbrevOffset,
                                 Header.Params))
          return E;
        return New;
      });
  if (!Table)
    return nullptr;
  Expected<UnitReader> Reader = UnitReader::create(*Debug, Header, *Table);
  if (!Reader) {
    Program.warn(Reader.takeError());
    return nullptr;
  }
  ++(Skeleton ? Program.counters().SplitUnits : Program.counters().Units);
  return std::make_unique<DwarfUnit>(*this, *Reader, Skeleton);
}

const DwarfUnit *SymbolizedFile::unit(const Unit &Header) const {
  return ensure(Units[Debug->indexOf(Header)],
                [&] { return openUnit(Header, nullptr); })
      .get();
}

std::unique_ptr<DwarfUnit>
SymbolizedFile::openSplitUnit(const DwarfUnit &Skeleton, uint64_t DwoId) const {
  if (Debug->isPackage()) {
    const Unit *Header = Debug->findPackagedUnit(DwoId);
    return Header ? openUnit(*Header, &Skeleton) : nullptr;
  }
  for (const Unit &Header : Debug->units())
    if (!Header.isTypeUnit() && Header.Signature.value_or(DwoId) == DwoId)
      if (auto Found = openUnit(Header, &Skeleton);
          Found && Found->reader().dwoId() == DwoId)
        return Found;
  return nullptr;
}

const LineHeader *SymbolizedFile::lineHeader(uint64_t Offset,
                                             const DwarfUnit &User) const {
  return ensureOrWarn(LineHeaders[Offset], Program,
                      [&]() -> Expected<std::unique_ptr<LineHeader>> {
                        Expected<LineHeader> Header =
                            LineHeader::parse(Debug->sections(), Offset,
                                              [&](const FormValue &Value) {
                                                return User.string(Value);
                                              });
                        if (!Header)
                          return Header.takeError();
                        return std::make_unique<LineHeader>(std::move(*Header));
                      });
}

Bytes SymbolizedFile::locations(SectionKind Kind) const {
  return ensure(Locations, [&] {
    Sections Loaded;
    Program.warn(Object
                     .loadAll({SectionKind::Loc, SectionKind::LocLists},
                              As == Role::Split)
                     .moveInto(Loaded));
    return Loaded;
  })[Kind];
}

} // namespace fastindex
