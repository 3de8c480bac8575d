#include "fuzz/Harness.h"
#include "fastindex/support/WorkerPool.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  // Coverage must not depend on timing.
  fastindex::setThreadLimit(1);
  return 0;
}

namespace fastindex::fuzz {

Input::Input(Bytes Data)
    : Flags(Data.empty() ? 0 : Data[0]), Rest(toStringRef(Data).substr(1)) {}

BuildOptions Input::options() const {
  BuildOptions Options{Rules::forLldb(Rules::NewestLldb - (Flags >> 1 & 3))};
  if (Flags & 8)
    Options.HashMask = 0x80000002;
  return Options;
}

std::vector<uint8_t> Input::field() {
  StringRef Field;
  std::tie(Field, Rest) = Rest.split("<-->");
  return {Field.bytes_begin(), Field.bytes_end()};
}

Sections Input::sections(bool IsSplit) {
  Sections File{"input", !(Flags & 1), IsSplit};
  for (SectionKind Kind : DieSections) {
    auto Copy = std::make_shared<std::vector<uint8_t>>(field());
    File[Kind] = *Copy;
    File.Owners.push_back(Copy);
  }
  return File;
}

void require(bool Holds, const Twine &Claim) {
  if (!Holds)
    report_fatal_error("does not hold: " + Claim);
}

static Expected<std::shared_ptr<const Index>>
build(const BuildOptions &Options, Sections Main,
      std::optional<Sections> Package) {
  Progress Meter;
  IndexBuilder Builder(Options, Meter);
  if (Error E = Builder.scanMainFile(std::move(Main)))
    return E;
  // No path from an input is ever opened.
  SplitFiles Files;
  if (Package)
    Files.LoadPackage = [&] { return *Package; };
  else
    Files.DwoPaths.resize(Builder.splitRefs().size());
  if (Error E = Builder.scanSplitFiles(Files))
    return E;
  return Builder.finish();
}

void checkBuild(const BuildOptions &Options, Sections Main,
                std::optional<Sections> Package) {
  // The sections are gone before the index is read: it must not point to them.
  auto Built = build(Options, std::move(Main), std::move(Package));
  if (!Built) {
    std::string Message = toString(Built.takeError());
    require(StringRef(Message).starts_with("input: .debug_") &&
                StringRef(Message).contains("+0x"),
            "an error gives a place: " + Message);
    return;
  }
  const Index &Names = **Built;
  ExitOnError Must("a new index is damaged: ");
  uint64_t NumNames = 0, NumRows = 0;
  Must(Names.forEachName(EveryTable, [&](const IndexedName &Name) {
    ++NumNames;
    require(Must(Names.find(Name.Text)).Text.data() == Name.Text.data(),
            "each name is found, and stands once");
    for (Table Which : AllTables) {
      DieRef Last;
      Must(Names.forEachRow(Name, Which, [&](const Row &Each) {
        ++NumRows;
        require(std::exchange(Last, Each.Ref) <= Each.Ref, "rows are ordered");
      }));
    }
    return Error::success();
  }));
  require(NumNames == Names.numNames() && NumRows == Names.numRows(),
          "the counts are right");
}

} // namespace fastindex::fuzz
