#include "check.h"

int declared_first(int x, int scale = 3);
int pick(float x) { return 1; }
int pick(float2 x) { return 2; }
int pick(int x) { return 3; }
int pick(int x, float y) { return 4; }
int pick(float x, float y) { return 5; }

// It joins the intrinsic's overloads.
struct Span { float low, high; };
float lerp(Span span, float t) { return lerp(span.low, span.high, t); }

void split(float x, out int whole, inout float total) { whole = x; total += x; }
void bump_both(inout int a, inout int b) { a += 1; b += 10; }
static int seen;
void watch(inout int x) { x = 5; CHECK(seen == 1); }
void overwrite(int copy[2]) { copy[0] = 9; }
int count() { static int calls = 100; return ++calls; }
int first_argument(int x) { static int first = x; return first; }
typedef int Pair[2];
Pair pair() { Pair made = { 1, 2 }; return made; }

[numthreads(1, 1, 1)]
void main() {
    CHECK(declared_first(2) == 6 && declared_first(2, 5) == 10);
    CHECK(pick(1.0) == 1 && pick(int2(1, 2)) == 2 && pick(1u) == 3 && pick(1, 1) == 4 && pick(1.0, 1) == 5);
    Span span = { 2, 4 };
    CHECK(lerp(span, 0.5) == 3);

    float whole;
    int total = 1;
    split(2.5, whole, total);
    CHECK(whole == 2 && total == 3);
    // Arguments are copied in and out.
    int shared_by_both = 0;
    bump_both(shared_by_both, shared_by_both);
    CHECK(shared_by_both == 10);
    seen = 1;
    watch(seen);
    CHECK(seen == 5);
    int numbers[2] = pair();
    overwrite(numbers);
    CHECK(numbers[0] == 1);

    CHECK(count() == 101 && count() == 102 && first_argument(opaque(7)) == 7 && first_argument(8) == 7);
    int defined_later();
    CHECK(defined_later() == 42);
}

int declared_first(int x, int scale) { return x * scale; }
int defined_later() { return 42; }
