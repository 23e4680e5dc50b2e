#include "check.h"

interface Shape { float area(); };
interface Named { uint name(uint suffix); };
struct Placed { float x; };
class Square : Shape, Placed, Named {
    float side;
    float area() { return side * side; }
    uint name(uint suffix) { return 40 + suffix; }
};

[numthreads(1, 1, 1)]
void main() {
    Square square = { 1, opaque(3.0) };
    CHECK(square.area() == 9 && square.name(2) == 42 && square.x == 1 && sizeof(Square) == 8);
}
