#include "check.h"

struct Complex {
    float re, im;
    Complex operator+(Complex other) { Complex sum = { re + other.re, im + other.im }; return sum; }
    Complex operator*(Complex o) { Complex product = { re * o.re - im * o.im, re * o.im + im * o.re }; return product; }
    Complex operator*(float scale) { Complex scaled = { re * scale, im * scale }; return scaled; }
    Complex operator-() { return this * -1.0; }
    bool operator==(Complex other) { return re == other.re && im == other.im; }
    float operator[](int part) { return part == 0 ? re : im; }
    float operator()(float a, float b) { return a * re + b * im; }
};

[numthreads(1, 1, 1)]
void main() {
    Complex i = { 0, opaque(1) }, one = { 1, 0 };
    CHECK(i * i == -one);
    Complex z = (one + i) * 3;
    z += one;
    CHECK(z[0] == 4 && z[1] == 3 && z(10, 1) == 43);
}
