#include "lldb/host/undeclared/RegularExpression.h"
#include "lldb/host/access/debuginfo/Queries.h"
#include "lldb/host/seam/Seam.h"

namespace fastindex::plugin {

bool canReadRegex(Word Expression) {
  const Layout &Assumed = seam::layout();
  Word Program = field<Word>(Expression, Assumed.RegexProgram);
  return isReadable(asPointer<void>(Program), Assumed.RegexGuts + 8) &&
         isReadable(field<void *>(Program, Assumed.RegexGuts),
                    Assumed.RegexFlags + 4);
}

lookup::Matches readRegex(Word Expression, TableSet Tables) {
  const Layout &Assumed = seam::layout();
  Word Program = field<Word>(Expression, Assumed.RegexProgram);
  lookup::Matches Result{
      Tables, access::patternOf(asPointer<void>(Expression)),
      Program && field<int>(Expression, Assumed.RegexError) == 0, std::nullopt};
  // The magic numbers and flags of Henry Spencer's regex, which LLVM uses.
  constexpr int ProgramMagic = ('r' ^ 0200) << 8 | 'e',
                GutsMagic = ('R' ^ 0200) << 8 | 'E';
  constexpr int ExtendedWithEnd = 0041, IgnoreCase = 0002;
  if (!Result.IsValid || field<int>(Program, 0) != ProgramMagic)
    return Result;
  Word Guts = field<Word>(Program, Assumed.RegexGuts);
  if (!Guts || field<int>(Guts, 0) != GutsMagic)
    return Result;
  int Flags = field<int>(Guts, Assumed.RegexFlags);
  if ((Flags & ~IgnoreCase) == ExtendedWithEnd)
    Result.IgnoresCase = (Flags & IgnoreCase) != 0;
  return Result;
}

} // namespace fastindex::plugin
