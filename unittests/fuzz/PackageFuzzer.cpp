// The package index, and the indexer on skeletons with their package.

#include "fuzz/Harness.h"

using namespace llvm;
using namespace fastindex;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  fuzz::Input In({Data, Size});
  Sections Package = In.sections(/*IsSplit=*/true);
  if (auto File = expectedToOptional(UnitTable::create(Package))) {
    for (const Unit &U : (*File)->units())
      fuzz::require(!U.Package || U.Package->Signature == U.Signature,
                    "a unit has the row of its own signature");
    consumeError(readDwoId(**File).takeError());
  }
  fuzz::checkBuild(In.options(), In.sections(/*IsSplit=*/false),
                   std::move(Package));
  return 0;
}
