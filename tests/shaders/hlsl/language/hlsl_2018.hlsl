//@ options: hlsl_version=2018
#include "check.h"

struct A { int x; float y; };
struct B { int p; float q; };
static int calls;
int counted(int x) { calls++; return x; }

[numthreads(1, 1, 1)]
void main() {
    CHECK_EQ(opaque(int2(1, 0)) && int2(1, 1), bool2(true, false));
    CHECK_EQ(opaque(int2(1, 0)) ? 3 : int2(4, 5), int2(3, 5));
    bool either = opaque(1) || counted(1);
    int chosen = either ? counted(4) : counted(5);
    CHECK(chosen == 4 && calls == 3);

    A a = { 1, 2 };
    B b = a;
    CHECK(b.q == 2);

    for (int i = 0; i < 3; i++) {}
    CHECK(i == 3);
    for (int i = 0; i < 5; i++) {}
    CHECK(i == 5);
    int operator = __HLSL_VERSION;
    CHECK(operator == 2018);
}
