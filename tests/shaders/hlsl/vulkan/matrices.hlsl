// The numbers 1, 2, 3, … in memory, as each declaration reads them.
//@ variant columns:
//@ variant rows: row_major define=ROWS
#include "check.h"

struct Matrices {
    float2x2 usual;
    row_major float2x2 by_rows;
    column_major float2x2 by_columns;
#pragma pack_matrix(row_major)
    float2x2 by_pragma;
    int2x2 integers;
};
//@ buffer 0: f32 1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4 i32 1 2 3 4
//@ expect 0: f32 1 2 3 4 1 3 2 4 1 2 3 4 1 2 3 4 i32 1 2 3 4
[[vk::binding(0)]] RWStructuredBuffer<Matrices> matrices;

[numthreads(1, 1, 1)]
void main() {
    Matrices m = matrices[0];
#ifdef ROWS
    const float2 first_row = float2(1, 2);
#else
    const float2 first_row = float2(1, 3);
#endif
    CHECK_EQ(m.usual[0], first_row);
    CHECK_EQ(m.by_rows[0], float2(1, 2));
    CHECK_EQ(matrices[0].by_columns[0], float2(1, 3));
    CHECK(m.by_pragma._12 == 2 && m.integers._12 == 2);
    matrices[0].by_rows = m.by_columns;
}
