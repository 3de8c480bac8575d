#include "fastindex/cache/LineIndexEntry.h"
#include "cache/Hasher.h"
#include "cache/PiecemealFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace fastindex {

static constexpr PiecemealFile::Magic Magic = {'F', 'A', 'S', 'T',
                                               'L', 'I', 'N', 0};

Expected<LineIndexEntry> LineIndexEntry::open(const Settings &Chosen,
                                              FileIdentity Dwarf,
                                              uint64_t Offset,
                                              uint64_t FirstCodeAddress) {
  LineIndexEntry Entry;
  Hasher Recipe{"line index"};
  for (uint64_t Value : {uint64_t(lines::LineIndex::Revision), Dwarf.Size,
                         Offset, FirstCodeAddress})
    Recipe.number(Value);
  Entry.Variant = Offset;
  if (Error E = Entry.place(Chosen, std::move(Dwarf), Recipe.Data, ".lin"))
    return E;
  return Entry;
}

lines::StoredIndex LineIndexEntry::load() {
  for (const std::string &Folder : Folders)
    if (std::shared_ptr File = PiecemealFile::open(pathIn(Folder), Magic, Key);
        File && accept(Folder, File->Content))
      return [File](uint64_t Offset, uint64_t Size) {
        return expectedToOptional(File->view(Offset, Size));
      };
  return nullptr;
}

Error LineIndexEntry::save(Bytes Index, bool Shared) const {
  Expected<Digest> Content = beginSave("the line index", Index.size(), Shared);
  if (!Content)
    return Content.takeError();
  std::string Prefix =
      PiecemealFile::encodePrefix(Magic, Key, *Content, "", Index);
  return finishSave({arrayRefFromStringRef(Prefix), Index}, *Content, Shared);
}

} // namespace fastindex
