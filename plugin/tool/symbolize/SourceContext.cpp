#include "tool/symbolize/Answer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace fastindex::tool {

std::string sourceContext(const Frame &At, int Lines) {
  if (Lines <= 0 || !At.File)
    return "";
  StringRef Rest = At.Source;
  std::unique_ptr<MemoryBuffer> File;
  // The path comes from the binary, and a pipe or a device might never end.
  if (Rest.empty() && sys::fs::is_regular_file(*At.File))
    if (auto Read = MemoryBuffer::getFile(*At.File)) {
      File = std::move(*Read);
      Rest = File->getBuffer();
    }

  int64_t First = std::max<int64_t>(1, int64_t(At.Line) - Lines / 2);
  int64_t Last = First + Lines - 1;
  unsigned Width = std::to_string(Last - 1).size();
  std::string Text;
  raw_string_ostream Out(Text);
  for (int64_t Number = 1; Number <= Last && !Rest.empty(); ++Number) {
    auto [Line, After] = Rest.split('\n');
    Rest = After;
    if (Number < First)
      continue;
    Line.consume_back("\r");
    Out << format_decimal(Number, Width)
        << (Number == At.Line ? " >: " : "  : ") << Line << '\n';
  }
  return Text;
}

} // namespace fastindex::tool
