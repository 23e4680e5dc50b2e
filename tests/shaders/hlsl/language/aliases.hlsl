#include "check.h"

namespace outer { namespace inner { uint five() { return 5; } } }
namespace near = outer::inner;

template<typename A, typename B> struct Sum { using type = decltype((A)0 + (B)0); };
template<typename T> T half_of(T value) { return value / 2; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(near::five() == 5);
    int count = opaque(7), Literal = 1;
    decltype(count++) copy = 2.5;
    __decltype(float2(1, 2).xyx) three = 1.5;
    CHECK(count == 7 && copy == 2 && sizeof(three) == 12);
    CHECK(half_of<decltype(three.x)>(count) == 3.5 && (decltype(count))three.z == 1);
    CHECK(half_of((Sum<int, float>::type)count) == 3.5 && half_of((Sum<int, uint>::type)count) == 3);
    CHECK(Literal < copy && count > Literal);
}
