#version 450
#include "check.h"
int bump(inout int x) { return ++x; }
void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
void main() {
    int n = opaque(0);
    while (bool more = n < 3) n += more ? 1 : 100;
    CHECK(n == 3);
    for (int i = 0; bool more = i < 2; i++, n++) {}
    CHECK(n == 5);
    int a[3] = { 0, 1, 2 }, i = 0;
    swap(a[i++], a[++i]);
    CHECK(a == int[](2, 1, 0) && i == 2);
    a[bump(i) - 3] += 10;
    CHECK(a[0] == 12 && i == 3);
    CHECK((i = 1, i + 1) == 2);
    switch (uint(n)) {
        case 4u: UNREACHABLE();
        case 5: int inside = 1; n += inside;
        default: n *= 2; break;
        case 6: UNREACHABLE();
    }
    CHECK(n == 12);
}
