// A core's entry point that first spoils the layout as $FAULT says:
// `swap A B` exchanges two slots, `drop A` removes one, and `FIELD N` adds N.

#include "lldb/Core.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <sstream>

using namespace fastindex::plugin;

void fastindexStart(lldb::SBDebugger &Debugger) {
  Layout Wrong = Layout::expected();
  std::string Kind;
  int A = 0, B = 0;
  std::istringstream(llvm::StringRef(std::getenv("FAULT")).str()) >> Kind >>
      A >> B;
  const std::map<std::string, unsigned *> Fields = {
      {"time", &Wrong.IndexTime},
      {"file", &Wrong.SymbolFile},
      {"units", &Wrong.UnitsToAvoid},
      {"signatures", &Wrong.SignaturesToAvoid},
      {"tables", &Wrong.Tables},
      {"indexed", &Wrong.Indexed},
      {"fallback", &Wrong.Fallback},
      {"callback", &Wrong.FunctionCallback},
      {"regex-program", &Wrong.RegexProgram},
      {"regex-error", &Wrong.RegexError},
      {"regex-guts", &Wrong.RegexGuts},
      {"regex-flags", &Wrong.RegexFlags},
      {"pool-shard", &Wrong.PoolShard},
      {"pool-map", &Wrong.PoolMap},
      {"parse-symtab", &Wrong.Sdk.ParseSymtab},
      {"resolve-address", &Wrong.Sdk.ResolveAddress},
      {"by-regex", &Wrong.Sdk.FindFunctionsByRegex},
      {"get-symtab", &Wrong.Sdk.GetSymtab},
      {"parse-lines", &Wrong.Sdk.ParseLineTable},
      {"read-section", &Wrong.Sdk.ReadSectionData},
      {"mutex", &Wrong.Sdk.GetModuleMutex},
      {"debug-size", &Wrong.Sdk.AskedOfSplitFiles},
      {"search", &Wrong.Sdk.SearchCallback},
      {"resolver", &Wrong.Sdk.OfResolver},
      {"filter", &Wrong.Sdk.OfFilter}};
  if (Kind == "swap")
    std::swap(Wrong.Slots.at(A), Wrong.Slots.at(B));
  else if (Kind == "drop")
    Wrong.Slots.erase(Wrong.Slots.begin() + A);
  else if (Kind == "value")
    Wrong.IndexedValue = 3 - Wrong.IndexedValue;
  else if (Kind != "none")
    *Fields.at(Kind) += A;
  start(Debugger, Wrong);
}
