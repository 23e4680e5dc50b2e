// Each column takes a register, even if it is one number, and the next member may follow in the last.
//@ options: layout=dx target=vulkan1.2
#include "check.h"

struct Inner { float1x2 row; float after; };
//@ uniform 0: f32 1 _*3 2 _*3 3 4 _*2 5 _*3 6 7 _*2 8 9 _*2 10 11 12
cbuffer Block : register(b0) {
    float1x3 row;
    float after;
    Inner inner;
    row_major float2x2 narrow;
    float last;
};

[numthreads(1, 1, 1)]
void main() {
    CHECK_EQ(row, float1x3(1, 2, 3));
    Inner copy = inner;
    copy.row._12 += 10;
    CHECK(after == 4 && copy.row[0].x == 5 && copy.row[0].y == 16 && copy.after == 7);
    CHECK(mul(narrow, float2(1, 1)).y == 21 && last == 12);
}
