#include "check.h"

template<typename T, int SCALE = 10> T scaled(float x) { return x * SCALE; }
template<> int scaled<int>(float x) { return -1; }
template<> uint scaled(float x);
template<> uint scaled(float x) { return 77; }
template<> uint scaled(float x);

template<int TAG, typename T, int N> int tag(vector<T, N> v) { return TAG; }
template<> int tag<1>(float2 v) { return -2; }

namespace shapes {
    template<typename T> struct Box { T held; T get() { return held; } template<typename U> U as() { return (U)held; } };
    template<typename T> T twice(T x) { return x + x; }
}
template struct shapes::Box<int>;
template float shapes::Box<float>::get();
template int shapes::Box<float>::as<int>();
template float shapes::twice<float>(float);
template int2 shapes::twice(int2 x);

template<typename T> struct Kind {
    int early() { return 1; }
    int late();
    static int shared_by_all() { return 1; }
    template<typename U> int of() { return 1; }
};
template<> int Kind<float>::early() { return 2; }
template<> int Kind<float>::late() { return 3; }
template<typename T> int Kind<T>::late() { return 1; }
template<> int Kind<int>::late() { return 4; }
template<> int Kind<float>::shared_by_all() { return 5; }
template<> template<> int Kind<float>::of<int>() { return 6; }
template<> template<typename U> int Kind<bool>::of() { return sizeof(U); }

[numthreads(1, 1, 1)]
void main() {
    // A specialization is for the default of an argument that it leaves out, and for no other value.
    CHECK(scaled<int>(1) == -1 && (scaled<int, 10>(1)) == -1 && (scaled<int, 2>(1)) == 2);
    CHECK(scaled<uint>(1) == 77 && (scaled<uint, 3>(1)) == 3 && scaled<float>(1) == 10);
    CHECK(tag<1>(float2(0, 0)) == -2 && tag<2>(float2(0, 0)) == 2 && tag<1>(int2(0, 0)) == 1);

    shapes::Box<float> box = { opaque(2.5) };
    CHECK(shapes::twice(box.get()) == 5 && box.as<int>() == 2);

    Kind<float> floats;
    Kind<int> ints;
    Kind<bool> bools;
    CHECK(floats.early() == 2 && ints.early() == 1 && floats.late() == 3 && ints.late() == 4 && bools.late() == 1);
    CHECK(Kind<float>::shared_by_all() == 5 && Kind<int>::shared_by_all() == 1);
    CHECK(floats.of<int>() == 6 && floats.of<uint>() == 1 && ints.of<int>() == 1 && bools.of<int2>() == 8);
}
