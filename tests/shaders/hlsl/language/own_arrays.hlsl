#include "check.h"
struct Cell {
    int value;
    int sum(Cell others[2]) { return value + others[0].value + others[1].value; }
    static void swap(inout Cell pair[2]);
    int scale;
};
void Cell::swap(inout Cell pair[2]) { Cell first = pair[0]; pair[0] = pair[1]; pair[1] = first; }

[numthreads(1, 1, 1)]
void main() {
    Cell pair[2] = { opaque(1), 10, opaque(2), 20 };
    Cell::swap(pair);
    CHECK(pair[0].sum(pair) == 5 && pair[0].scale == 20);
}
