#include "lldb/symbols/SymbolLoader.h"
#include "fastindex/cache/HeldFile.h"
#include "fastindex/cache/ObtainNames.h"
#include "fastindex/dwarf/Sections.h"
#include "lldb/symbols/NameMaps.h"
#include "support/Chunks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;
using namespace fastindex::symbols;

namespace fastindex::plugin {
namespace {

/// Adds the symbols that no table lists, and orders all by address.
Error completeTable(const SymbolSources &From, SymbolTable &Made) {
  if (Error E = FrameIndex::read(From.FrameSection, From.FrameAddress,
                                 From.AddressSize)
                    .moveInto(Made.Frames))
    return E;
  for (Symbol Each : From.Trampolines) {
    Each.Id += Made.List.NextId;
    Made.List.Symbols.push_back(Each);
  }
  AddressOrder Order(Made.List.Symbols, From.Layout);
  Order.addFrames(Made.Frames.Frames);
  if (From.Entry)
    Order.addEntryPoint(From.Entry->Address, From.Entry->Nameless);
  Made.ByAddress = Order.finish();
  return Error::success();
}

/// Gives back the pages of a large table that has been read.
void releasePages(const ElfTable &Read) {
  constexpr size_t FromSize = 16 << 20;
  // LLDB writes into its mapping of an object file, which must then stay.
  if (Read.Entries.Data.size() + Read.Strings.Data.size() < FromSize ||
      identify_magic(toStringRef(Read.File)) == file_magic::elf_relocatable ||
      !inodeMappedAt(Read.File.data()))
    return;
  Sections Mapped{.CleanMapping = Read.File};
  Mapped.release(Read.Entries.Data);
  Mapped.release(Read.Strings.Data);
}

struct Loader {
  NamePool &Pool;
  EmptySymtab &Table;
  const Settings &Chosen;
  SymbolStatus &Status;
  /// Made once: the host's parser would find no other fault with the names.
  std::string NameProblem;

  std::optional<IndexedNames> index(ArrayRef<Name> Names) {
    Status.Cache = {};
    Expected<NameParts> Parts =
        obtainNameParts(Status.Module->Path, Names, Table.Demangling, Chosen,
                        /*Shared=*/false, Status.Cache);
    Expected<IndexedNames> Indexed =
        Parts ? indexNames(Pool, Names, *Parts) : Parts.takeError();
    if (Indexed)
      return std::move(*Indexed);
    NameProblem = toString(Indexed.takeError());
    return std::nullopt;
  }

  Error makeWhole() {
    Expected<SymbolSources> From = Table.sources();
    if (!From)
      return From.takeError();
    // Most FDEs have a symbol, unless the file is stripped.
    constexpr size_t NamelessSymbols = 64;
    SymbolTable Made;
    if (Error E = readSymbols(From->Tables, Table.Rules,
                              From->Trampolines.size() + NamelessSymbols)
                      .moveInto(Made.List))
      return E;
    // The names come first, and so stay on this thread: their loops can take
    // the others once those are free.
    std::optional<IndexedNames> Indexed;
    if (Error E = parallelTry(2, Chunks(Made.List.Names.size()).workers(),
                              [&](size_t Job, unsigned) -> Error {
                                if (Job)
                                  return completeTable(*From, Made);
                                Indexed = index(Made.List.Names);
                                return Error::success();
                              });
        E || !Indexed)
      return E;
    for_each(From->Tables, releasePages);
    Status.Count = Made.List.Symbols.size();
    Table.install(Made, std::move(*Indexed));
    return Error::success();
  }

  void run() {
    Status.Reason = toString(makeWhole());
    if (!NameProblem.empty()) {
      Status.Count = Table.parse(nullptr);
    } else if (!Status.Reason.empty()) {
      Status.Count =
          Table.parse([&](ArrayRef<Name> Names) { return index(Names); });
      Status.Reason = "LLDB parsed them, as " + Status.Reason;
    }
    if (!NameProblem.empty())
      Status.Reason = NameProblem;
    else
      Status.From = Status.Cache.WasLoaded ? Source::Cache : Source::Built;
  }
};

} // namespace

SymbolStatus loadSymbols(NamePool &Pool, EmptySymtab &Table,
                         const Settings &Chosen) {
  SymbolStatus Status{Table.Module};
  Status.Cpu.measure([&] { Loader{Pool, Table, Chosen, Status}.run(); });
  return Status;
}

} // namespace fastindex::plugin
