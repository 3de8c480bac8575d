namespace shapes {
struct Square {
  int area() const { return Side * Side; }
  int Side;
};
Square Unit = {1};
} // namespace shapes

int main() { return shapes::Unit.area() - 1; }
