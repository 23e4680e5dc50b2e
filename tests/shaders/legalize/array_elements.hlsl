//@ options: stage=comp
// A choice between elements of one array is a choice of the index.
//@ buffer 0: 1
//@ buffer 0: 10
//@ buffer 0: 100
#include "check.h"
[[vk::binding(0)]] StructuredBuffer<uint> buffers[3];
struct Weighted { StructuredBuffer<uint> source; uint weight; };
[numthreads(1, 1, 1)] void main() {
    StructuredBuffer<uint> chosen = buffers[0];
    if (opaque(1) == 1) chosen = buffers[opaque(2)];
    CHECK(chosen[0] == 100);
    uint sum = 0;
    for (int i = 0; i < opaque(2); i++) {
        sum += chosen[0];
        chosen = buffers[i];
    }
    CHECK(sum == 101 && chosen[0] == 10);
    Weighted table[2] = { { buffers[2], 2 }, { buffers[1], 3 } };
    table[opaque(0)].source = buffers[0];
    CHECK(table[opaque(1)].source[0] * table[opaque(0)].weight == 20);
    CHECK(table[opaque(0)].source[0] == 1);
}
