#include "check.h"

static const int DEPTH = 0;
namespace outer {
    static const int DEPTH = 1;
    struct Tag { int x; };
    int unwrap(Tag tag) { return tag.x; }
    namespace inner {
        static const int DEPTH = 2;
        int depths() { return DEPTH * 100 + outer::DEPTH * 10 + ::DEPTH; }
    }
}
namespace outer { int reopened() { return DEPTH; } }

enum Flags { A = 1, B, C = B << 1 };
enum class Level : uint { Low = 5, High };
typedef const float3 Color;
using Index = outer::Tag;
struct Mixed { bool flag; double wide; float3 tail; };
_Static_assert(sizeof(Mixed) == 32, "members are aligned to their scalars");

// Statics get their values in order, before the entry point starts.
static int first = opaque(3);
static int second = first * 2;
static float zeroed[2];

[numthreads(1, 1, 1)]
void main() {
    CHECK(outer::inner::depths() == 210 && outer::reopened() == 1);
    Index index = { 4 };
    CHECK(unwrap(index) == 4);
    {
        using namespace outer::inner;
        CHECK(depths() == 210);
    }
    Flags flags = A | C;
    CHECK(flags == 5 && Flags::B == 2 && (uint)Level::High == 6 && (Level)opaque(5) == Level::Low);
    Color color = 1;
    auto copy = color.xy;
    CHECK(sizeof(copy) == 8 && sizeof(Level) == 4 && sizeof(float3x3) == 36);
    CHECK(second == 6 && zeroed[opaque(1)] == 0);
}
