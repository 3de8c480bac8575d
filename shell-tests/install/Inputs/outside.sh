# shellcheck shell=bash
# Moves a test to a new folder outside the checkout, with a small program to debug.
cd "$(mktemp -d)" || exit
trap 'rm -rf "$OUTSIDE"' EXIT
OUTSIDE=$PWD
clang++-22 -g "$(dirname "${BASH_SOURCE[0]}")/../../hosts/Inputs/shop.cpp" -o shop

# Debugs the program with the plugin that the doctor of prefix $1 recommends.
debug_with_prefix() {
  "$1/bin/fastindex" doctor "$TEST_LLDB" | tail -n 1 >.lldbinit
  grep -F "$OUTSIDE/$1/lib/libfastindex.so" .lldbinit &&
    HOME=$OUTSIDE "$TEST_LLDB" -b shop -o 'b shop::Order::total' -o run -o 'p this->count' \
      -o 'fastindex status --check' -o 'fastindex verify shop' \
      -o "shell grep -q '$OUTSIDE/$1/lib/fastindex/core' /proc/\$PPID/maps && echo core: moved"
}
