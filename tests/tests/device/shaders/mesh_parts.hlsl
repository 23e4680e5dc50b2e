// Outputs that are written piece by piece, each by another thread or statement.

struct Pair { nointerpolation float2 both : BOTH; };
struct Data {
    bool3 flags : FLAGS;
    bool marks[2] : MARKS;
    int2x2 grid : GRID;
    Pair pairs[2] : PAIRS;
};
struct Corner { float4 position : SV_Position; float2 sides[2] : SV_ClipDistance; Data data; };

[numthreads(3, 2, 1)]
[outputtopology("triangle")]
void mesh(uint2 thread : SV_GroupThreadID, out vertices Corner corners[3], out indices int3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    uint own = thread.x, part = thread.y;
    float2 position = float2(own == 1 ? 3.0 : -1.0, own == 2 ? 3.0 : -1.0);
    corners[own].position = float4(position, 0, 1);
    // These cut off the last column and the first row.
    corners[own].sides[part].x = part == 0 ? 0.75 - position.x : position.y + 0.75;
    corners[own].sides[1][1] = corners[own].sides[0].y = 1;
    corners[own].data.flags.zx = bool2(true, 5);
    corners[own].data.flags[1] = false;
    corners[own].data.marks[part] = part == 0;
    corners[own].data.grid[part][0] = 1 + 2 * part;
    corners[own].data.grid._12_22 = int2(2, 4);
    corners[own].data.pairs[part].both.x = 5 + 2 * part;
    corners[own].data.pairs[1 - part].both[1] = 8 - 2 * part;
    triangles[0][own] = own;
}

float4 frag(Data data) : SV_Target {
    float4 digits = float4(1000, 100, 10, 1);
    return float4(dot(data.flags, digits.yzw), dot((float2)data.marks, digits.zw), dot((float4)data.grid, digits),
        dot((float4)data.pairs, digits));
}
