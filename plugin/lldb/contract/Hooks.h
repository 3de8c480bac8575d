// What the debugger asks of the plugin. The host turns each call to a replaced
// method into one of these.

#ifndef FASTINDEX_PLUGIN_LLDB_CONTRACT_HOOKS_H
#define FASTINDEX_PLUGIN_LLDB_CONTRACT_HOOKS_H

#include "fastindex/cache/CacheWrite.h"
#include "fastindex/dwarf/Declarations.h"
#include "lldb/contract/Abbreviations.h"
#include "lldb/contract/Features.h"
#include "lldb/contract/Host.h"
#include "lldb/contract/LineBreakpoint.h"
#include "lldb/contract/Symtabs.h"
#include "lldb/contract/TypeParser.h"
#include "llvm/ADT/DenseSet.h"
#include <variant>

namespace fastindex::plugin {

/// The questions that an index answers. A name may be null, and is pooled
/// unless it is called Text.
namespace lookup {

struct Name {
  const char *Wanted;
  Table In;
};
struct TypeNamed {
  const char *Text;
};
struct TypeInScope {
  const char *Wanted = nullptr;
  /// Null unless the query rejects every type with another parent.
  const char *Parent = nullptr;
  /// It does not stop at the first match.
  bool WantsAll = false;
};
struct Function {
  const char *FullName, *BaseName;
  TableSet Tables = 0;
  /// The host may stop at the first match, and will tell us if it does not.
  bool MayWantOne = false;
};
/// Answered with rows of the table of full names, which all go by Alias.
struct RustFunction {
  const char *Path, *Alias;
};
struct Matches {
  TableSet Tables = 0;
  llvm::StringRef Pattern;
  bool IsValid = true;
  /// None if we do not know how, or what, it matches.
  std::optional<bool> IgnoresCase;
};
/// The host picks the unit's rows from all.
struct GlobalsOfUnit {};
/// Those of the partial units that a unit imports, all under a null name.
struct GlobalsOfImports {
  uint32_t UnitNumber;
  Declarations &Declared;
};
struct Dump {};

} // namespace lookup

using Lookup =
    std::variant<lookup::Name, lookup::TypeNamed, lookup::TypeInScope,
                 lookup::Function, lookup::RustFunction, lookup::Matches,
                 lookup::GlobalsOfUnit, lookup::GlobalsOfImports, lookup::Dump>;

/// Runs the host's own method on the rows. See Function::MayWantOne for GoesOn.
using LookupAnswer = llvm::function_ref<void(
    const HostTables &Rows, llvm::function_ref<void()> GoesOn)>;

struct LineQuery {
  std::string Path;
  uint32_t Line;
  /// It is not limited to the units whose main file that is.
  bool InAllUnits;
  bool HasColumn = false;
};

using UnitSet = llvm::DenseSet<UnitHandle>;
/// The address of the first row with which a unit answers the breakpoint, if
/// the host is sure to keep that answer. Inlined calls are left aside.
using KeptAnswer = llvm::function_ref<std::optional<uint64_t>(UnitHandle)>;

/// Of a file that is joined with its shared file. The module's mutex guards it.
struct MovedDwarf {
  Declarations Declared;
  /// The DIEs of those that the host has yet to make.
  std::vector<uint64_t> InlineNamespaces;
};

/// Any of the host's threads may call these, several at once.
class Hooks {
public:
  virtual ~Hooks() = default;

  virtual const Features &features() const = 0;

  /// Before any other thread knows the file.
  virtual void fileOpened(FileHandle File) = 0;
  /// Follows that call. Null leaves them to the host.
  virtual std::shared_ptr<const HostAbbrevs> abbreviations(FileHandle File) = 0;
  /// The host will read none of its DWARF, and is about to close it.
  virtual void fileRejected(FileHandle File) = 0;
  virtual void fileClosed(FileHandle File) = 0;
  virtual bool wasSavedToCache(FileHandle File) = 0;
  /// None leaves the section to the host.
  virtual std::optional<OwnedBytes> sectionContent(SectionHandle Which) = 0;
  /// Null if there is nothing to supply. It lives as long as the file.
  virtual MovedDwarf *movedDwarf(FileHandle File) = 0;

  /// The module's mutex may or may not be held. Gives what became of the
  /// table's cache file.
  virtual CacheOutcome fillSymbols(EmptySymtab &Table) = 0;

  /// The functions whose demangled names match, in order.
  virtual llvm::Expected<std::vector<uint32_t>>
  searchSymbols(SymtabFunctions &Table, const lookup::Matches &Question) = 0;

  /// For an index that was there before the plugin.
  virtual void indexFound(FileHandle File, IndexHandle Index) = 0;
  /// False leaves it to the host.
  virtual bool preload(FileHandle File, IndexHandle Index) = 0;
  /// Calls \p Answer with the rows that the question can concern: once, or in
  /// parts if the host wants all types of a name. False
  /// leaves it to the host.
  virtual bool lookUp(FileHandle File, IndexHandle Index,
                      const Lookup &Question, LookupAnswer Answer) = 0;

  /// The file's index, if we have answered for it and it may have Rust code.
  virtual std::optional<IndexHandle> indexWithRust(FileHandle File) = 0;
  /// The paths of Rust functions that begin with \p Typed.
  virtual std::vector<std::string> rustPaths(FileHandle File,
                                             llvm::StringRef Typed) = 0;

  /// The host is about to make its map from address to unit, unless it is given
  /// one now. It holds the module's mutex.
  virtual void needsAddressMap(FileHandle File) = 0;

  /// It is about to look in a unit for the function at an address, and holds
  /// the module's mutex.
  virtual void needsUnit(FileHandle File, uint32_t UnitNumber,
                         uint64_t Address) = 0;
  /// The same for the line table that it is about to read.
  virtual void needsLines(FileHandle File, HostUnit Unit) = 0;
  /// It is about to say which split units it has found.
  virtual void needsSplitUnits(FileHandle File) = 0;
  /// The module has got its place in a process.
  virtual void fileLoaded(FileHandle File) = 0;

  /// Runs \p Parser at least once.
  virtual void parseType(TypeParser &Parser) = 0;

  /// False leaves it to the host's own search.
  virtual bool placeBreakpoint(FileHandle File, LineBreakpoint &Pending) = 0;
  /// For that search. Calls \p Search once, with the units
  /// to skip; it gives how often it did. \p AnswerOf may be null.
  virtual void searchLines(FileHandle File, const LineQuery &Query,
                           llvm::function_ref<uint64_t(const UnitSet &)> Search,
                           KeptAnswer AnswerOf = nullptr) = 0;
};

} // namespace fastindex::plugin

#endif
