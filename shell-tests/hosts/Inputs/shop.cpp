namespace shop {
struct Order {
  int count, price;
  int total() const { return count * price; }
};
int orders_taken = 41;
} // namespace shop

int main() {
  shop::Order order{3, 5};
  ++shop::orders_taken;
  return order.total() - 15;
}
