#ifndef FASTINDEX_PLUGIN_LLDB_HOST_ABI_LOADEDIMAGE_H
#define FASTINDEX_PLUGIN_LLDB_HOST_ABI_LOADEDIMAGE_H

#include "lldb/host/abi/Memory.h"
#include "llvm/ADT/ArrayRef.h"

namespace fastindex::plugin {

/// The segments of the liblldb that we are loaded into.
class LoadedImage {
public:
  static const LoadedImage &lldb();

  bool contains(Word Address) const { return find(Address); }
  bool isCode(Word Address) const;
  /// The `PROT_` bits that it has after relocation.
  int protectionAt(Word Address) const;
  /// Spares the kernel the words that cannot point at an object on the heap.
  bool mayBeObject(Word Address) const;
  /// The words of its `.bss` that can.
  llvm::SmallVector<Word, 0> globalPointers() const;
  /// The addresses of the words in its data that have \p Value.
  llvm::SmallVector<Word> placesOf(Word Value) const;
  /// For dlsym, which then also searches its LLVM if that is shared.
  void *handle() const { return Handle; }

  /// The virtual methods behind \p Vptr; none unless it is of a class here.
  llvm::ArrayRef<Word> methodsBehind(Word Vptr) const;

private:
  struct Segment {
    Word Begin, End;
    int Protection;
  };

  /// The library that has \p Address.
  explicit LoadedImage(Word Address);
  const Segment *find(Word Address) const;

  /// The part that becomes read-only comes before the segment that has it.
  llvm::SmallVector<Segment, 8> Segments;
  llvm::ArrayRef<Word> Zeroed;
  /// What was relocated, whether or not it is still writable.
  llvm::SmallVector<llvm::ArrayRef<Word>, 2> Data;
  void *Handle = nullptr;
};

} // namespace fastindex::plugin

#endif
