#include "lldb/host/access/debuginfo/StringTypes.h"
#include "lldb/API/SBTypeSummary.h"
#include "lldb/DataFormatters/TypeSummary.h"
#include "lldb/Symbol/CompilerType.h"
#include "lldb/Symbol/TypeSystem.h"

using namespace lldb;
using namespace lldb_private;

namespace fastindex::plugin::access {

BasicType characterOf(llvm::StringRef Name) {
  if (!Name.consume_front("std::__cxx11::basic_string<") &&
      !Name.consume_front("std::basic_string<"))
    return eBasicTypeInvalid;
  std::string Arguments = Name.str();
  std::erase(Arguments, ' ');
  for (auto [Text, Type] : {std::pair{"char", eBasicTypeChar},
                            {"wchar_t", eBasicTypeWChar},
                            {"char8_t", eBasicTypeChar8},
                            {"char16_t", eBasicTypeChar16},
                            {"char32_t", eBasicTypeChar32}}) {
    std::string Of = Text + std::string(">");
    if (Arguments == Of || Arguments == Text + (",std::char_traits<" + Of) +
                                            ",std::allocator<" + Of + ">")
      return Type;
  }
  return eBasicTypeInvalid;
}

Word cxxTypeSystem(const void *Result, uint32_t Language) {
  const auto &Found =
      *static_cast<const llvm::Expected<TypeSystemSP> *>(Result);
  bool IsCxx = llvm::is_contained<std::initializer_list<uint32_t>>(
      {eLanguageTypeC_plus_plus, eLanguageTypeC_plus_plus_03,
       eLanguageTypeC_plus_plus_11, eLanguageTypeC_plus_plus_14,
       eLanguageTypeC_plus_plus_17, eLanguageTypeC_plus_plus_20,
       eLanguageTypeObjC_plus_plus},
      Language);
  return IsCxx && !Found.HasError ? asWord(Found.getStorage()->get()) : 0;
}

static llvm::StringRef nameOfType(TypeSystem &System, void *Type) {
  return System.GetTypeName(Type, /*BaseOnly=*/false).GetCString();
}

static uint64_t bitsOf(TypeSystem &System, void *Type) {
  auto Bits = System.GetBitSize(Type, nullptr);
  return Bits ? *Bits : 0;
}

static bool hasChildren(TypeSystem &System, void *Type) {
  llvm::Expected<uint32_t> Count =
      System.GetNumChildren(Type, /*omit_empty_base_classes=*/true, nullptr);
  return !Count || *Count;
}

Problem checkTypeSystem(Word Object) {
  auto &System = *asPointer<TypeSystem>(Object);
  void *Type =
      System.GetBasicTypeFromAST(eBasicTypeLongLong).GetOpaqueQualType();
  return Type && bitsOf(System, Type) == 64 && !hasChildren(System, Type) &&
                 !System.IsForcefullyCompleted(Type) &&
                 System.GetTypeClass(Type) == eTypeClassBuiltin &&
                 nameOfType(System, Type) == "long long"
             ? nullptr
             : "a type system has its methods elsewhere";
}

uint64_t missingStringBits(Word Object, Word Opaque, uint64_t Bits) {
  auto &System = *asPointer<TypeSystem>(Object);
  void *Type = asPointer<void>(Opaque);
  uint64_t Count = 1, Length = 0;
  for (CompilerType Element;
       Type && System.IsArrayType(Type, &Element, &Length, nullptr);
       Type = Element.GetOpaqueQualType())
    Count *= Length;
  // An empty class takes one byte.
  if (!Type || (Bits && Bits != Count * 8))
    return 0;
  Type = System.GetCanonicalType(Type).GetOpaqueQualType();
  if (!(System.GetTypeClass(Type) & (eTypeClassClass | eTypeClassStruct)))
    return 0;
  Type = System.GetFullyUnqualifiedType(Type).GetOpaqueQualType();
  llvm::StringRef Name = nameOfType(System, Type);
  if (characterOf(Name) == eBasicTypeInvalid)
    return 0;
  // Since C++11 the length and room for a short text follow the pointer.
  uint64_t Pointer = System.GetPointerByteSize();
  return Count * 8 * (Name.contains("__cxx11") ? 2 * Pointer + 16 : Pointer);
}

bool hasError(const void *Result) {
  return static_cast<const llvm::Expected<uint64_t> *>(Result)->HasError;
}

uint64_t readExpected(const void *Result) {
  const auto &Old = *static_cast<const llvm::Expected<uint64_t> *>(Result);
  return Old.HasError ? 0 : *Old.getStorage();
}

void replaceExpected(void *Result, uint64_t Value) {
  std::destroy_at(static_cast<llvm::Expected<uint64_t> *>(Result));
  new (Result) llvm::Expected<uint64_t>(Value);
}

bool refusesNoValue(Word Summary) {
  std::string Output;
  SBTypeSummaryOptions Options;
  return !asPointer<TypeSummaryImpl>(Summary)->FormatObject(
             nullptr, Output, unwrap<TypeSummaryOptions>(Options)) &&
         Output == "NULL ValueObject";
}

bool hasMissedText(Word Object, bool Succeeded, Word Output) {
  if (Succeeded)
    return *asPointer<std::string>(Output) == "Summary Unavailable";
  std::string About = asPointer<TypeSummaryImpl>(Object)->GetDescription();
  return llvm::StringRef(About).contains("_M_dataplus._M_p") ||
         llvm::StringRef(About).contains("string summary provider");
}

bool replaceOutput(Word Output, llvm::function_ref<bool(Word)> Fill) {
  std::string New;
  if (!Fill(asWord(&New)))
    return false;
  asPointer<std::string>(Output)->swap(New);
  return true;
}

} // namespace fastindex::plugin::access
