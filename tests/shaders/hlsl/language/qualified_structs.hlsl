#include "check.h"
namespace traits {
    static const int ONE = 1;
    template<typename T> struct Lanes { static const int count = 0; typedef T Scalar; };
    template<typename T> struct Late;
    struct Plain;
}
template<> struct traits::Lanes<float> { static const int count = ONE; };
template<typename T, int N> struct traits::Lanes<vector<T, N> > { static const int count = N * ONE; };
template<typename T> struct traits::Late { T value; };
struct traits::Plain final { int value; int next() { return value + ONE; } };
struct Outer { struct Inner; };
struct Outer::Inner { int value; };
template<typename T> struct Derived : traits::Lanes<T> {
    using typename traits::Lanes<T>::Scalar;
    Scalar value;
};

[numthreads(1, 1, 1)]
void main() {
    CHECK(traits::Lanes<int>::count == 0 && traits::Lanes<float>::count == 1 && traits::Lanes<uint3>::count == 3);
    struct traits::Plain plain = { opaque(4) };
    traits::Late<float> late = { opaque(0.5) };
    Outer::Inner inner = { (int const)opaque(6.5) };
    struct ::Derived<int> derived;
    derived.value = opaque(2.5);
    CHECK(plain.next() == 5 && late.value == 0.5 && inner.value == 6 && derived.value == 2);
}
