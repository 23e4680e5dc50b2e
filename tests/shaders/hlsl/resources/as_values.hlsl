// Resources pass through anything that holds a value.
#include "check.h"

//@ buffer 0: 1
//@ buffer 1: 2
//@ buffer 2: 3
//@ buffer 2: 4
//@ buffer 2: 5
//@ buffer 2: 6
//@ buffer 3: 7
//@ buffer 4: 0
//@ expect 4: 7
StructuredBuffer<uint> one : register(t0), two : register(t1);
StructuredBuffer<uint> grid[2][2] : register(t2);
struct Copier {
    ByteAddressBuffer from;
    RWByteAddressBuffer to;
    void run() { to.Store(0, from.Load(0)); }
};
Copier copier : register(t3);

struct Holder { StructuredBuffer<uint> buffer; uint bias; };
static StructuredBuffer<uint> current = two;

StructuredBuffer<uint> choose(bool is_first) { if (is_first) return one; return two; }
uint read(Holder holder) { return holder.buffer[0] + holder.bias; }
void replace(out StructuredBuffer<uint> buffer) { buffer = grid[1][0]; }
uint sum(StructuredBuffer<uint> row[2]) { return row[0][0] + row[1][0]; }

[numthreads(1, 1, 1)]
void main() {
    StructuredBuffer<uint> local = choose(true);
    Holder holder = { current, opaque(10) };
    CHECK(local[0] == 1 && read(holder) == 12);
    replace(holder.buffer);
    CHECK(read(holder) == 15);
    CHECK(grid[opaque(1)][opaque(1)][0] == 6 && sum(grid[0]) == 7);
    copier.run();
}
