// Once a global struct holds resources, each element of an array takes a number, as in DXC.
#include "check.h"

struct Buffers { StructuredBuffer<uint> pair[2]; StructuredBuffer<uint> single; };
//@ buffer 0: 10
//@ buffer 0: 11
//@ buffer 0: 12
StructuredBuffer<uint> before[3];
//@ buffer 3: 20
//@ buffer 3: 21
//@ buffer 5: 22
Buffers numbered;
//@ buffer 6: 30
//@ buffer 6: 31
//@ buffer 8: 32
Buffers registered : register(t6);
//@ buffer 9: 40
StructuredBuffer<uint> after;

[numthreads(1, 1, 1)]
void main() {
    CHECK(before[2][0] == 12 && after[0] == 40);
    CHECK(numbered.pair[opaque(1)][0] == 21 && numbered.single[0] == 22);
    CHECK(registered.pair[1][0] == 31 && registered.single[0] == 32);
}
