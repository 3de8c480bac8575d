// Its namesake has code on other lines.
// And this one later.
[[gnu::noinline]] static int rightSide(int Value) {
  touch(2);
  return Value + 2;
}
