#include "fastindex/index/FileIndex.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace fastindex {

static std::string absolute(StringRef Path) {
  SmallString<256> Result(Path);
  return sys::fs::make_absolute(Result) ? Path.str() : std::string(Result);
}

Expected<IndexInput> IndexInput::open(StringRef Path,
                                      std::vector<std::string> SearchPaths) {
  Expected<Binary> Program = Binary::open(Path);
  if (!Program)
    return Program.takeError();
  std::optional<Binary> Debug =
      Program->has(SectionKind::Info)
          ? *Program
          : DebugSearch::inLldb(SearchPaths).findDebugFile(*Program);
  if (!Debug || !Debug->has(SectionKind::Info))
    return createStringError(Path +
                             ": no DWARF in it or in a separate debug file");
  return IndexInput{
      *Debug,
      {absolute(Path), absolute(Debug->path()), std::move(SearchPaths)}};
}

Error IndexInput::join() {
  DebugSearch Places = DebugSearch::inLldb(
      Search.SearchPaths.value_or(std::vector<std::string>()));
  Places.ProgramPath = Search.ModulePath;
  return joinSharedDwarf(Debug, Places).moveInto(Joined);
}

Expected<Sections> IndexInput::load(ArrayRef<SectionKind> Kinds) const {
  if (!Joined)
    return Debug.load(Kinds);
  SmallVector<SectionKind> Others(Kinds);
  erase_if(Others,
           [](SectionKind Kind) { return is_contained(JoinedSections, Kind); });
  Expected<Sections> Data = Debug.load(Others);
  if (!Data)
    return Data;
  for (SectionKind Kind : JoinedSections)
    (*Data)[Kind] = Joined->Data[Kind];
  append_range(Data->Owners, Joined->Data.Owners);
  return Data;
}

Expected<std::shared_ptr<const Index>>
IndexInput::build(const BuildOptions &Options, Progress &Meter,
                  const SplitLocator &Locate) const {
  Expected<Sections> Data = load(DieSections);
  if (!Data)
    return Data.takeError();
  IndexBuilder Builder(Options, Meter);
  if (Error E = Builder.scanMainFile(std::move(*Data)))
    return E;
  Expected<SplitFiles> Files =
      Locate ? Locate(Builder.splitRefs()) : Search.locate(Builder.splitRefs());
  if (!Files)
    return Files.takeError();
  if (Error E = Builder.scanSplitFiles(*Files))
    return E;
  return Builder.finish();
}

} // namespace fastindex
