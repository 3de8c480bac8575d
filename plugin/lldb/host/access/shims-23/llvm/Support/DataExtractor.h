// The SDK of LLDB 23 is compiled with the headers of our own LLVM. It names one
// constructor that those lack, in a function that we never call.

#ifndef FASTINDEX_PLUGIN_LLDB_HOST_SHIMS_23_DATAEXTRACTOR_H
#define FASTINDEX_PLUGIN_LLDB_HOST_SHIMS_23_DATAEXTRACTOR_H

#define DataExtractor OlderDataExtractor
#include_next "llvm/Support/DataExtractor.h"
#undef DataExtractor

namespace llvm {

class DataExtractor : public OlderDataExtractor {
public:
  using OlderDataExtractor::OlderDataExtractor;
  DataExtractor(ArrayRef<uint8_t> Data, bool IsLittleEndian);
};

} // namespace llvm

#endif
