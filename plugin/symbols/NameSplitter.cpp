#include "symbols/NameSplitter.h"
#include "support/Hash.h"

using namespace llvm;

namespace fastindex::symbols {

using Role = NameParts::Role;

static bool mayBeObjCMethod(StringRef Name) {
  return Name.ends_with("]") && Name.take_front(2).contains('[');
}

/// Not guard variables, tables and thunks, local entities, or blocks.
static bool isIndexedByBaseName(const Name &Mangled) {
  StringRef Text = Mangled.text();
  return Mangled.IsCode && Text.consume_front("_Z") && !Text.empty() &&
         !StringRef("GTZ").contains(Text[0]);
}

NameSplitter::NameSplitter(const Demangler &With) : With(With) {
  With.Construct(&Parser);
}

NameSplitter::~NameSplitter() {
  With.Destroy(&Parser);
  std::free(Buffer);
}

StringRef NameSplitter::print(Demangler::Printer Part) {
  size_t Size = Capacity;
  char *Printed = Part(&Parser, Buffer, &Size);
  if (!Printed)
    return "";
  Buffer = Printed;
  Capacity = std::max(Capacity, Size);
  return {Printed, Size - 1};
}

StringRef NameSplitter::adopt(char *Text) {
  std::free(std::exchange(Buffer, Text));
  Capacity = 0;
  return Text;
}

StringRef NameSplitter::demangle(const Name &Mangled) {
  switch (Mangled.Mangling) {
  case Scheme::Itanium:
    return With.Fails(&Parser, Mangled.Data) ? "" : print(With.Whole);
  case Scheme::Rust:
    return adopt(With.Rust(Mangled.text()));
  case Scheme::D:
    return adopt(With.D(Mangled.text()));
  default:
    return "";
  }
}

std::optional<NameSplitter::Result>
NameSplitter::splitByDemangler(const Name &Mangled) {
  if (With.Fails(&Parser, Mangled.Data))
    return Result{Role::NotDemangled};
  if (With.LacksParts && With.LacksParts(&Parser))
    return std::nullopt;
  StringRef Context = print(With.Context);
  Role Is = Context.empty()              ? Role::Function
            : With.IsCtorOrDtor(&Parser) ? Role::Method
                                         : Role::Either;
  uint64_t Scope = hash64(Context);
  StringRef Base = print(With.BaseName);
  return Base.empty() ? Result() : Result{Is, Base, Scope};
}

/// The demangler is needed only for the first function of each scope.
std::optional<NameSplitter::Result>
NameSplitter::splitFunction(const Name &Mangled) {
  std::optional<NameOutline> Outline = NameOutline::of(Mangled.text());
  if (!Outline)
    return splitByDemangler(Mangled);
  if (!Outline->IsFunction)
    return Result();
  if (Outline->Scope.empty())
    return Result{Role::Function, Outline->Base, hash64(StringRef())};
  // DenseMap keeps the two highest keys for itself.
  uint64_t Key = hash64(Outline->Scope) >> 1;
  auto Known = Scopes.find(Key);
  if (Known == Scopes.end()) {
    std::optional<Result> Parts = splitByDemangler(Mangled);
    if (Parts && Parts->Is >= Role::Method)
      Scopes[Key] = Parts->Scope;
    return Parts;
  }
  if (Outline->IsDestructor)
    return Result{Role::Method, Destructor.assign("~").append(Outline->Base),
                  Known->second};
  return Result{Outline->IsConstructor ? Role::Method : Role::Either,
                Outline->Base, Known->second};
}

std::optional<NameSplitter::Result> NameSplitter::split(const Name &Mangled) {
  if (Mangled.Mangling == Scheme::Microsoft)
    return std::nullopt;
  if (Mangled.Mangling == Scheme::Plain)
    return mayBeObjCMethod(Mangled.unversioned()) ? std::nullopt
                                                  : std::optional(Result());
  if (!Mangled.IsVersioned && isIndexedByBaseName(Mangled))
    return splitFunction(Mangled);
  StringRef Whole = demangle(Mangled);
  if (Whole.empty())
    return Result{Role::NotDemangled};
  if (Mangled.IsVersioned || mayBeObjCMethod(Whole))
    return std::nullopt;
  return Result{Role::Demangled, Whole};
}

} // namespace fastindex::symbols
