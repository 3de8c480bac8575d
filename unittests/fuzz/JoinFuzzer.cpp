// A program's sections and a shared file's, through the join of `dwz -m`.

#include "fastindex/dwarf/Declarations.h"
#include "fastindex/dwarf/SharedDwarf.h"
#include "fuzz/Harness.h"

using namespace llvm;
using namespace fastindex;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Input In({Data, Size});
  std::array<Sections, 2> Files;
  std::array<std::vector<uint8_t>, 2> Lines, Macros;
  for (auto [File, OwnLines, OwnMacros] : zip(Files, Lines, Macros)) {
    File = In.sections(/*IsSplit=*/false);
    File[SectionKind::Line] = OwnLines = In.field();
    File[SectionKind::Macro] = OwnMacros = In.field();
  }
  Expected<SharedDwarf> Shared = SharedDwarf::create(Files[1]);
  std::optional<JoinedDwarf> Joined =
      expectedToOptional(Shared ? Shared->join(Files[0]) : Shared.takeError());
  if (!Joined)
    return 0;
  fuzz::require(!FormsInUse::of(Joined->Data).Shared,
                "no form needs the shared file");
  std::optional<Declarations> Inlined =
      expectedToOptional(Declarations::create(Joined->Data));
  fuzz::require(Inlined.has_value(), "its units can be read");
  for (uint64_t At = 0; At < Joined->Data[SectionKind::Info].size(); ++At) {
    Inlined->inlinedFileOf(At);
    Inlined->identityOf(At);
  }
  fuzz::checkBuild(In.options(), std::move(Joined->Data), std::nullopt);
  return 0;
}
