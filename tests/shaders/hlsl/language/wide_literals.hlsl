#include "check.h"

[numthreads(1, 1, 1)]
void main() {
    int n = opaque(1);
    double chosen = n == 1 ? 0.1 : 0.2;
    CHECK(chosen == 0.1L);
    CHECK((n++ == 0 ? 0.1 : n++ == 2 ? 0.7 : 0.3) * opaque(1.0L) == 0.7L && n == 3);
    float2 narrow = (n++ == 3 ? 0.1 : 0.2).xx;
    CHECK(narrow.y == 0.1f && n == 4);
    CHECK(max(n++ == 4 ? 0.5 : 2.0, 0) == 0.5 && n == 5);
    n++ == 5 ? 0.5 : 1.5;
    CHECK(n == 6);
    double product = n * 0.1;
    CHECK(sizeof(n * 0.1) == 4 && product == (double)(n * 0.1f) && product != n * 0.1L);
    CHECK(__has_feature(hlsl_vk_buffer_pointer) && !__has_feature(cxx_lambdas));

    uint three = opaque(3u);
    CHECK(three * 0x100000001 == 3); //~ warning: 4294967297 does not fit in a `uint`
    CHECK(three * 0x100000001ull == 0x300000003);
    CHECK((three & ~0x80000001) == 2);
}
