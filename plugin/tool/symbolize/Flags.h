#ifndef FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_FLAGS_H
#define FASTINDEX_PLUGIN_TOOL_SYMBOLIZE_FLAGS_H

#include "fastindex/support/Settings.h"
#include "fastindex/symbolize/Module.h"

namespace fastindex::tool {

/// The tool whose flags, defaults and requests are followed.
enum class Dialect : uint8_t { LlvmSymbolizer, LlvmAddr2Line, GnuAddr2Line };

enum class OutputStyle : uint8_t { Llvm, Gnu, Json };

enum class InputKind : uint8_t { Requests, Markup, Log };

struct SymbolizeFlags {
  Dialect Speaks = Dialect::LlvmSymbolizer;
  /// What messages begin with.
  std::string ToolName;
  SymbolizeOptions Lookup;
  /// The module of every request; else each names its own.
  std::string Object, BuildId;
  /// Addresses count from the start of this section.
  std::string Section;
  /// The format that the module must have.
  std::string Format;
  uint64_t AdjustVma = 0;
  /// The most that open modules take. llvm-symbolizer has the same default.
  uint64_t CacheSize = uint64_t(4) << 30;
  Settings Cache{.Cache = false};
  /// None leaves it to the environment, or to the kind of output.
  std::optional<bool> Debuginfod, Color;
  bool ShowSearch = false;
  /// As GNU's demangler names it.
  std::string DemangleStyle = "auto";
  bool LimitsRecursion = true;
  InputKind Reads = InputKind::Requests;
  bool RelativeAddresses = false;
  bool Inlines = true;

  OutputStyle Style = OutputStyle::Llvm;
  bool PrintNames = true;
  bool PrintAddress = false, Pretty = false, Verbose = false;
  int ContextLines = 0;
  /// The output is a terminal, which a name from a binary must not drive.
  bool Escape = false;
  /// GNU addr2line pads addresses to that of its module.
  unsigned AddressSize = 8;

  bool Help = false, Version = false, XRayMap = false, Stats = false;
  /// Empty if they come on standard input.
  std::vector<std::string> Requests;

  /// Sets ToolName even if it fails.
  llvm::Error parse(llvm::ArrayRef<const char *> Args);
  void warn(const llvm::Twine &Message) const;
  void printHelp(llvm::raw_ostream &Out) const;
};

} // namespace fastindex::tool

#endif
