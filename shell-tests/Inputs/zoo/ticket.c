typedef struct {
  int Adult, Child;
} Prices;

volatile Prices Today = {9, 5};

__attribute__((noinline)) int ticket(int Age) {
  return Age < 12 ? Today.Child : Today.Adult;
}
