#include "tool/symbolize/ModuleSet.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace fastindex::tool {

/// \p Address of an object whose sections were moved apart, as the file has it.
static uint64_t inItsSection(const Module &Moved, uint64_t Address) {
  for (object::SectionRef Each : Moved.binary().object().sections())
    if (Each.getAddress() && Address - Each.getAddress() < Each.getSize())
      return Address - Each.getAddress();
  return Address;
}

static Answer answerForSymbol(const Request &Asked, const Module &Stated) {
  const Module &In = Stated.forSymbols();
  auto AsStated = [&](uint64_t Address) {
    return &In == &Stated ? Address : inItsSection(In, Address);
  };
  std::vector<uint64_t> All = In.addressesOf(Asked.Symbol, Asked.SymbolOffset);
  // These two have room for one answer, so the first symbol counts.
  if (Asked.Wants == Request::Kind::Frame)
    return All.empty() ? std::vector<Local>() : In.locals(All.front());
  if (Asked.Wants == Request::Kind::Data) {
    Global Variable = All.empty() ? Global() : In.data(All.front());
    Variable.Start = AsStated(Variable.Start);
    return Variable;
  }
  Places Found;
  for (uint64_t Address : All)
    if (Frame Place = In.flatCode(Address); Place.File) {
      if (Place.StartAddress)
        Place.StartAddress = AsStated(*Place.StartAddress);
      Found.Frames.push_back(std::move(Place));
    }
  return Found;
}

Answer findAnswer(const Request &Asked, const Target *In,
                  const SymbolizeFlags &Flags) {
  if (!Asked.isValid())
    return CallChain{{Frame()}};
  const Module *Symbols = In ? In->Symbols.get() : nullptr;
  if (In && !Asked.Address)
    return answerForSymbol(Asked, *Symbols);
  uint64_t Address = In ? *Asked.Address + In->Bias : 0;
  if (Asked.Wants == Request::Kind::Data)
    return In ? Symbols->data(Address) : Global();
  if (Asked.Wants == Request::Kind::Frame)
    return In ? Symbols->locals(Address) : std::vector<Local>();
  if (!Asked.Address)
    return Places();
  if (!In)
    return CallChain{std::vector<Frame>(Flags.Inlines ? 0 : 1)};
  if (In->Gnu)
    return In->Gnu->callsAt(Address);
  if (!Flags.Inlines && Flags.Style != OutputStyle::Gnu)
    return CallChain{{Symbols->flatCode(Address)}};
  return CallChain{Symbols->code(Address, Flags.Inlines ? SIZE_MAX : 1)};
}

} // namespace fastindex::tool
