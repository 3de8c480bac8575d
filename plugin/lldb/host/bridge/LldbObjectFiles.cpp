#include "lldb/host/access/ObjectFile.h"
#include "lldb/host/access/debuginfo/SymbolFile.h"
#include "lldb/host/bridge/Keeping.h"
#include "lldb/host/bridge/LldbHost.h"
#include "lldb/host/seam/Seam.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

using access::real;
using access::Section;
using access::SectionFacts;

bool isSharedLink(const Section &Which) {
  StringRef Name = access::factsOf(Which).Name;
  return Name == ".gnu_debugaltlink" || Name == ".debug_sup";
}

bool namesRustc(const Section &Which, Bytes Content) {
  SectionFacts Facts = access::factsOf(Which);
  return StringRef(Facts.Name) == ".comment" &&
         toStringRef(Content)
             .substr(Facts.FileOffset, Facts.FileSize)
             .contains("rustc version");
}

/// Like LLDB, takes the first section of each type.
void collect(const access::SectionList &List, const access::ObjectFile &Object,
             bool IsSplit, ObjectInfo &Info) {
  std::optional<uint64_t> FirstCode;
  access::visitAll(List, [&](Section &Each) {
    SectionFacts Facts = access::factsOf(Each);
    if (Facts.FileSize) {
      Info.HasDebugNames |= Facts.Is == SectionFacts::Role::DebugNames;
      Info.HasAppleTables |= Facts.Is == SectionFacts::Role::AppleTable;
    }
    if (Facts.Is == SectionFacts::Role::Code)
      FirstCode = std::min(FirstCode.value_or(UINT64_MAX), Facts.Address);
    SectionKind Kind;
    if (access::findKind(Each, IsSplit, Kind) && !Info[Kind])
      Info.Sections[size_t(Kind)] = {
          share(access::keep(Each)),
          access::handleOf(Each),
          Facts.FileOffset,
          Facts.FileSize,
          Facts.HasCompressedFlag &&
              seam::vtable(Class::ElfFile).isOf(Facts.Object),
          Facts.Object == &Object};
  });
  Info.FirstCodeAddress = FirstCode.value_or(0);
}

class LldbObjectFiles final : public ObjectFiles {
  HostMutex &moduleMutex(FileHandle File) override {
    return access::moduleMutex(real(File));
  }

  ObjectInfo describe(FileHandle File, bool IsSplit) override {
    access::ObjectFile &Object = access::objectFileOf(real(File));
    std::shared_ptr<access::Module> Owner = bridge::moduleOf(Object);
    ObjectInfo Info;
    if (!Owner)
      return Info;
    access::ObjectFacts Facts = access::factsOf(Object);
    Info.Path = objectPath(File);
    Info.Module = refTo(*Owner);
    Info.ModulePath = Info.Module->Path;
    Info.ModuleMutex = &access::mutexOf(*Owner);
    Info.Offset = Facts.Offset;
    Info.Content = share(access::contentOf(Object));
    Info.LittleEndian = Facts.IsLittleEndian;
    Info.AddressSize = Facts.AddressSize;
    // Theirs is the only subclass of a module.
    Info.InDebugMap = !seam::vtable(Class::Module).isOf(Owner.get());
    if (const access::SectionList *List =
            IsSplit ? access::sectionsOf(Object, /*JoinsModule=*/false)
                    : access::sectionsOf(*Owner))
      collect(*List, Object, IsSplit, Info);
    // The module's list lacks most sections of a separate debug file.
    if (const auto *Own = access::sectionsOf(Object, /*JoinsModule=*/false))
      access::visitAll(*Own, [&](Section &Each) {
        Info.NamesSharedFile |= isSharedLink(Each);
        Info.NamesRustc |= namesRustc(Each, Info.Content.Data);
      });
    return Info;
  }

  std::string objectPath(FileHandle File) override {
    return std::string(access::pathOf(access::objectFileOf(real(File))));
  }

  OwnedBytes readSection(SectionHandle Which) override {
    return share(access::readSection(real(Which)));
  }

  SectionInfo turnLinkIntoStrings(FileHandle File) override {
    SectionInfo Turned;
    auto Owner = bridge::moduleOf(access::objectFileOf(real(File)));
    access::visitAll(*access::sectionsOf(*Owner), [&](Section &Each) {
      if (Turned || !isSharedLink(Each))
        return;
      access::turnIntoStrings(Each);
      Turned = {.Owner = share(access::keep(Each)),
                .Handle = access::handleOf(Each),
                .IsOwn = true};
    });
    return Turned;
  }
};

} // namespace

ObjectFiles &objectFiles() {
  static ObjectFiles &Only = *new LldbObjectFiles;
  return Only;
}

} // namespace fastindex::plugin::bridge
