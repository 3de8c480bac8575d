// Its namesake has code on other lines.
[[gnu::noinline]] static int leftSide(int Value) {
  touch(1);
  return Value + 1;
}
