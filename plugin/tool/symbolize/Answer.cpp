#include "tool/symbolize/ModuleSet.h"

using namespace llvm;

namespace fastindex::tool {

static Places findPlaces(const Request &Asked, const Module &In) {
  Places Found;
  for (uint64_t Address : In.addressesOf(Asked.Symbol, Asked.SymbolOffset))
    if (Frame Place = In.flatCode(Address); Place.File)
      Found.Frames.push_back(std::move(Place));
  return Found;
}

Answer findAnswer(const Request &Asked, const Target *In,
                  const SymbolizeFlags &Flags) {
  if (!Asked.isValid())
    return CallChain{{Frame()}};
  const Module *Symbols = In ? In->Symbols.get() : nullptr;
  uint64_t Address =
      Asked.Address.value_or(Asked.SymbolOffset) + (In ? In->Bias : 0);
  if (Asked.Wants == Request::Kind::Data)
    return In ? Symbols->data(Address) : Global();
  if (Asked.Wants == Request::Kind::Frame)
    return In ? Symbols->locals(Address) : std::vector<Local>();
  if (!Asked.Address)
    return In ? findPlaces(Asked, *Symbols) : Places();
  if (!In)
    return CallChain{std::vector<Frame>(Flags.Inlines ? 0 : 1)};
  if (In->Gnu)
    return In->Gnu->callsAt(Address);
  if (!Flags.Inlines && Flags.Style != OutputStyle::Gnu)
    return CallChain{{Symbols->flatCode(Address)}};
  return CallChain{Symbols->code(Address, Flags.Inlines ? SIZE_MAX : 1)};
}

} // namespace fastindex::tool
