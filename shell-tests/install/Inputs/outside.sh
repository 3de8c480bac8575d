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
      -o "script print(open('/proc/self/maps').read())" |
    sed "s|$OUTSIDE/$1|PREFIX|"
}
