#version 450
#include "check.h"
int classify(int n) {
    int r = 0;
    switch (n) {
        case 0: break;
        case 1: r += 1;
        default: r += 10;
        case 2:
        case 3: r += 100; if (n == 3) break; r += 1000;
        case 4: break;
        case 5: return -1;
    }
    return r;
}
int never_repeats(int n) {
    for (;; n++) { if (n > 0) return 1; else return 2; }
}
int nested(int n) {
    int r = 0;
    do {
        while (true) { if (++r % 3 == 0) break; }
        switch (r) { case 3: continue; case 6: r++; break; }
        r += 100;
    } while (--n > 0 && r < 1000);
    return r;
}
void main() {
    CHECK(classify(opaque(0)) == 0 && classify(opaque(1)) == 1111 && classify(opaque(9)) == 1110);
    CHECK(classify(opaque(2)) == 1100 && classify(opaque(3)) == 100 && classify(opaque(4)) == 0);
    CHECK(classify(opaque(5)) == -1);
    CHECK(never_repeats(opaque(0)) == 2);
    CHECK(nested(opaque(2)) == 107);
    int n = opaque(1);
    CHECK((n > 0 ? n++ : n--) == 1 && n == 2);
    CHECK((n < 0 && ++n > 0) == false && n == 2);
    return;
    UNREACHABLE();
}
