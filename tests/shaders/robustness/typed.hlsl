// Much of the grammar in little text: a test compiles every prefix of it.
#include "include/light.h"

[[vk::constant_id(1)]] const int COUNT = 2;
cbuffer Frame : register(b0, space1) { row_major float3x3 turn : packoffset(c0); };
StructuredBuffer<Light> lights : register(t1);
Texture2D<float4> map;
SamplerState linear_sampler;
typedef vector<float, 3> Color;
enum class Mode : uint { Off, On = 4 };

namespace util {
template<typename T, int N = 2> T scale(T x, float by = 0.5f) { return x * N * by; }
static const float WEIGHTS[] = { 0.25, 7.5e-1 };
}

struct Base { uint bits : 3; };
struct Sum : Base {
    Color v;
    Sum operator+(float x) { Sum sum = this; sum.v += x; return sum; }
    void halve() { v = util::scale<Color, 1>(v); }
};

[shader("pixel")]
float4 main(nointerpolation int2 cell : CELL, out float depth : SV_Depth) : SV_Target0 {
    Sum sum = (Sum)0;
    [unroll] for (int i = 0; i < COUNT; ++i) {
        sum = sum + lights[i].power[1] * FALLOFF(turn._m01);
        if (any(sum.v > 9)) break; else continue;
    }
    switch (cell.x & 7) {
    case (int)Mode::On: discard;
    default: do sum.halve(); while (sum.v.x > util::WEIGHTS[cell.y]);
    }
    depth = sizeof(Color) >> 4;
    return depth < 0 ? map.Sample(linear_sampler, sum.v.xy) : float4(mul(turn, sum.v), 1);
}
