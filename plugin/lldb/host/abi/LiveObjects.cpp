#include "lldb/host/abi/LiveObjects.h"
#include "lldb/host/abi/LoadedImage.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace fastindex::plugin {

/// In words: more than a module or a symbol file has.
static constexpr size_t LargeObject = 384;

static bool mayBeObject(Word Address) {
  return LoadedImage::lldb().mayBeObject(Address);
}

static ArrayRef<Word> methodsOf(Word Object) {
  return mayBeObject(Object)
             ? LoadedImage::lldb().methodsBehind(wordAt(Object, 0))
             : ArrayRef<Word>();
}

Word vptrOf(Word Object) {
  ArrayRef<Word> Methods = methodsOf(Object);
  return Methods.empty() ? 0 : asWord(Methods.data());
}

/// The first object that one of the first \p Words of \p Owner points at, and
/// that \p Fits, which is also given its number of virtual methods.
static Word findMember(Word Owner, size_t Words,
                       function_ref<bool(Word, size_t)> Fits) {
  for (Word Each : peek(Owner, Words))
    if (size_t Methods = methodsOf(Each).size();
        Methods && Each != Owner && Fits(Each, Methods))
      return Each;
  return 0;
}

ModuleObjects::ModuleObjects(lldb::SBModule &Public) {
  if (!Public.IsValid())
    return;
  Public.GetNumCompileUnits();
  Module = asWord(&unwrap<char>(Public));
  // The vendor and the object file both begin with their module.
  auto IsChild = [&](Word Object) {
    return is_contained(peek(Object, 8), Module);
  };
  ObjectFile = findMember(Module, LargeObject, [&](Word Each, size_t Methods) {
    return Methods > 30 && IsChild(Each);
  });
  Vendor = findMember(Module, LargeObject, [&](Word Each, size_t Methods) {
    if (Methods > 10 || wordAt(Each, 1) != Module)
      return false;
    SymbolFile = findMember(Each, 6, [&](Word File, size_t OfFile) {
      return OfFile > 50 && File != ObjectFile &&
             is_contained(peek(File, 24), ObjectFile);
    });
    return SymbolFile != 0;
  });
  Index = findMember(SymbolFile, LargeObject, [&](Word Each, size_t Methods) {
    return Methods > 10 && Methods < 30 && wordAt(Each, 1) == Module &&
           is_contained(peek(Each, 32), SymbolFile);
  });
}

Word ModuleObjects::findSplitFile() const {
  // It is of a subclass, so most of its methods are the main file's.
  ArrayRef<Word> Own = methodsOf(SymbolFile);
  auto IsSplitFile = [&](Word Object) {
    ArrayRef<Word> Other = methodsOf(Object);
    size_t Same = count_if(zip(Own, Other), [](auto Both) {
      return std::get<0>(Both) == std::get<1>(Both);
    });
    return Other.size() >= Own.size() && Other.data() != Own.data() &&
           Same > Own.size() / 2 &&
           is_contained(peek(Object, LargeObject), SymbolFile);
  };
  // The way leads through the list of units, the skeleton and its split unit.
  constexpr size_t Steps = 5, SmallObject = 12;
  std::vector<Word> Level;
  for (Word Each : peek(SymbolFile, LargeObject))
    if (mayBeObject(Each) && wordAt(Each, 0) == SymbolFile)
      Level.push_back(Each);
  DenseSet<Word> Seen = {SymbolFile, Module};
  for (size_t Step = 0; Step < Steps; ++Step)
    for (Word Owner : std::exchange(Level, {}))
      for (Word Each : peek(Owner, SmallObject)) {
        if (!mayBeObject(Each) || !Seen.insert(Each).second)
          continue;
        if (IsSplitFile(Each))
          return Each;
        Level.push_back(Each);
      }
  return 0;
}

BreakpointObjects::BreakpointObjects(lldb::SBBreakpoint &OnLine,
                                     lldb::SBBreakpoint &OnName,
                                     lldb::SBBreakpoint &InModules) {
  auto MembersOf = [](lldb::SBBreakpoint &Public) {
    return peek(Public.IsValid() ? asWord(&unwrap<char>(Public)) : 0, 32);
  };
  // What counts the owners of a shared pointer has a vtable too, a short one.
  constexpr size_t OfCounter = 5;
  for (auto [Line, Name, Limited] :
       zip(MembersOf(OnLine), MembersOf(OnName), MembersOf(InModules))) {
    if (methodsOf(Line).size() <= OfCounter + 1 || !vptrOf(Name) ||
        !vptrOf(Limited))
      continue;
    bool SameForName = vptrOf(Line) == vptrOf(Name),
         SameInModules = vptrOf(Line) == vptrOf(Limited);
    if (!LineResolver && !SameForName && SameInModules)
      LineResolver = Line;
    if (!OpenFilter && SameForName && !SameInModules) {
      OpenFilter = Line;
      ModuleFilter = Limited;
    }
  }
}

} // namespace fastindex::plugin
