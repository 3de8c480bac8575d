#ifndef FASTINDEX_SYMBOLIZE_XRAYMAP_H
#define FASTINDEX_SYMBOLIZE_XRAYMAP_H

#include "fastindex/dwarf/Binary.h"

namespace fastindex {

/// The address of each function that XRay instrumented. The function with id N
/// is element N - 1.
llvm::Expected<std::vector<uint64_t>> readXRayMap(const Binary &Program);

} // namespace fastindex

#endif
