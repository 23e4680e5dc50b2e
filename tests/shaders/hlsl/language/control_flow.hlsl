//@ has: OpLoopMerge * Unroll
//@ has: OpLoopMerge * DontUnroll
//@ has: OpSelectionMerge * DontFlatten
#include "check.h"

int classify(int x) {
    int result = 0;
    switch (x) {
        case -1: return -1;
        case 1: result += 1;
        case 2: { result += 10; case 3: result += 100; break; }
        default: result = 7;
    }
    return result;
}

[numthreads(1, 1, 1)]
void main() {
    CHECK(classify(opaque(-1)) == -1 && classify(opaque(1)) == 111 && classify(opaque(3)) == 100 && classify(4) == 7);
    int total = 0;
    [unroll] for (int i = 0; i < 6; i++) { if (i % 2) continue; total += i; }
    [loop] while (true) { if (++total > opaque(8)) break; }
    do total *= 2; while (total < 30);
    CHECK(total == 36);
    while (int left = 38 - total) total++;
    [branch] if (float rest = total - 38) UNREACHABLE();
    CHECK(total == 38);
    // A branch that a constant rules out may hold what the stage lacks.
    if (sizeof(int) == 8) discard;
}
