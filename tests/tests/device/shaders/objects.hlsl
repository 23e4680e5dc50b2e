// What HLSL has from C++.

struct Counter {
    int count;
    int step(int by = 1) { count += by; return count; }
    int twice() { step(); return this.step(); }
    static int start() { return 100; }
};

struct Tagged : Counter {
    int tag;
    int both() { return 10 * step(2) + tag; }
};

struct Fraction {
    int over, under;
    Fraction operator+(Fraction other) {
        Fraction sum = { over * other.under + other.over * under, under * other.under };
        return sum;
    }
    bool operator<(Fraction other) { return over * other.under < other.over * under; }
    int operator[](int part) { return part == 0 ? over : under; }
    int operator()(int scale) { return scale * over; }
};

template <typename T> T larger(T x, T y) {
    if (x < y) return y;
    return x;
}

template <typename T, int N> struct Ring {
    T items[N];
    T at(int index) { return items[index % N]; }
};

template <int N> int power(int x) { return x * power<N - 1>(x); }
template <> int power<0>(int x) { return 1; }

struct Fields { uint low : 3; int middle : 5; uint high : 24; uint next : 4; };

enum class Turn { Left = -1, Ahead, Right = 5 };

namespace outer {
    static const int BASE = 7;
    namespace inner { int based(int x) { return BASE * x; } }
}

int ticket() {
    static int issued = 40;
    return issued++;
}

int which(int x) { return 1; }
int which(uint x) { return 2; }
int which(float x) { return 3; }
int which(float2 x) { return 4; }
