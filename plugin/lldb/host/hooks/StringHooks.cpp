#include "lldb/host/hooks/StringHooks.h"
#include "lldb/API/SBData.h"
#include "lldb/API/SBStream.h"
#include "lldb/API/SBTarget.h"
#include "lldb/API/SBTypeCategory.h"
#include "lldb/API/SBTypeNameSpecifier.h"
#include "lldb/host/access/debuginfo/StringTypes.h"
#include <mutex>

using namespace llvm;

namespace fastindex::plugin::bridge {

namespace {

std::atomic<Features *> Switches = nullptr;

bool isOn() {
  const Features *Now = Switches;
  return Now && Now->uses(Feature::StringSummary);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): LLDB's signature
bool summarize(lldb::SBValue Given, lldb::SBTypeSummaryOptions Options,
               lldb::SBStream &Output) {
  if (!isOn())
    return false;
  lldb::SBValue String = Given.GetNonSyntheticValue();
  lldb::SBType Type = String.GetType().GetCanonicalType();
  bool IsIndirect = Type.IsPointerType() || Type.IsReferenceType();
  if (IsIndirect)
    Type = Type.IsPointerType() ? Type.GetPointeeType()
                                : Type.GetDereferencedType();
  lldb::BasicType Character =
      access::characterOf(Type.GetUnqualifiedType().GetName());
  if (Character == lldb::eBasicTypeInvalid ||
      String.GetChildMemberWithName("_M_dataplus")
          .GetChildMemberWithName("_M_p") ||
      StringRef(String.GetTarget().GetTriple()).contains("msvc"))
    return false;
  // As LLDB does, which also limits the length.
  lldb::SBType Pointer = Type.GetBasicType(Character).GetPointerType();
  lldb::SBValue Text =
      IsIndirect
          ? String.CreateValueFromAddress("_M_p", String.GetValueAsUnsigned(),
                                          Pointer)
          : String.CreateValueFromData("_M_p", String.GetData(), Pointer);
  if (Text.GetError().Fail())
    return false;
  Text.GetSummary(Output, Options);
  return true;
}

Error hookTypeSystem(Word System) {
  if (Error E = seam::install(Class::TypeSystem, System))
    return E;
  std::vector<Method> Reached,
      Wanted = {Method::GetBitSize, Method::GetBitSizeOrError,
                Method::GetNumChildren, Method::IsForcefullyCompleted};
  erase_if(Wanted, [](Method Each) { return !seam::layout().has(Each); });
  seam::Intercept Listener([&](const Call &C) {
    if (C.Of == Class::TypeSystem)
      Reached.push_back(C.Which);
    // A wrong slot must not pass because the method before it calls that one.
    seam::Intercept Inner(std::mem_fn(&Call::forward));
    return C.forward();
  });
  if (access::Problem Wrong = access::checkTypeSystem(System))
    return createStringError(Wrong);
  if (Reached != Wanted)
    return createStringError("a type system gives sizes by other methods");
  // The results of expressions have a subclass.
  return seam::activateLate(Class::TypeSystem);
}

} // namespace

lldb::SBTypeSummary &stringSummary() {
  static auto &Only =
      *new lldb::SBTypeSummary(lldb::SBTypeSummary::CreateWithCallback(
          summarize,
          lldb::eTypeOptionCascade | lldb::eTypeOptionHideEmptyAggregates,
          "fastindex: a string without its definition"));
  return Only;
}

void watchStrings(lldb::SBDebugger &Debugger, Features &All) {
  Switches = &All;
  // LLDB has no summary for these. It fills this category on first use, and
  // tries it after all of the user's.
  if (isOn())
    Debugger.CreateCategory("cplusplus")
        .AddTypeSummary({"^std::__cxx11::basic_string<char(8|16|32)_t,.*>$",
                         /*is_regex=*/true},
                        stringSummary());
}

void noticeTypeSystem(const Call &C) {
  static std::once_flag Hooked;
  if (isOn())
    if (Word System = access::cxxTypeSystem(asPointer<void>(C.Args[0]),
                                            uint32_t(C.Args[2])))
      std::call_once(Hooked, [&] {
        Switches.load()->settle(Proof::Summaries, hookTypeSystem(System));
      });
}

Returned onBitSize(Hooks &, const Call &C) {
  Returned Result = C.forward();
  if (!isOn())
    return Result;
  if (C.Which == Method::GetBitSizeOrError) {
    void *Bits = asPointer<void>(C.Args[0]);
    if (uint64_t True = access::missingStringBits(C.Args[1], C.Args[2],
                                                  access::readExpected(Bits)))
      access::replaceExpected(Bits, True);
    return Result;
  }
  // An optional number: the value, and a byte that says whether there is one.
  if (uint64_t True = access::missingStringBits(
          C.Args[0], C.Args[1], uint8_t(Result.Second) ? Result.First : 0)) {
    Result.First = True;
    Result.Second = true;
  }
  return Result;
}

/// After an error LLDB would not follow a pointer to the string.
Returned onNumChildren(Hooks &, const Call &C) {
  Returned Result = C.forward();
  void *Count = asPointer<void>(C.Args[0]);
  if (access::hasError(Count) && isOn() &&
      access::missingStringBits(C.Args[1], C.Args[2], 0))
    access::replaceExpected(Count, 0);
  return Result;
}

/// LLDB asks no summary of such a type.
Returned onIsForcefullyCompleted(Hooks &, const Call &C) {
  return uint8_t(C.forward()) &&
         !(isOn() && access::missingStringBits(C.Args[0], C.Args[1], 0));
}

Returned onSummary(Hooks &, const Call &C) {
  bool Succeeded = uint8_t(C.forward());
  if (!isOn() || !access::hasMissedText(C.Args[0], Succeeded, C.Args[2]))
    return Succeeded;
  auto Fill = [&](Word Output) -> bool {
    return uint8_t(seam::call(Class::CallbackSummary, Method::FormatObject,
                              {asWord(&unwrap<char>(stringSummary())),
                               C.Args[1], Output, C.Args[3]}));
  };
  return access::replaceOutput(C.Args[2], Fill) || Succeeded;
}

} // namespace fastindex::plugin::bridge
