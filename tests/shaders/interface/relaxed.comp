// Loose uniforms lie in one std140 block, and the counters of a binding in one buffer.
//@ options: relaxed
//@ uniform 0: f32 0.5 u32 1 _ _ f32 1 2 3 4  5 _ _ _  6 _ _ _
//@ buffer 1: 10 _ 20 30
//@ expect 1: 11 _ 20 29
//@ has: OpName %DefaultUniforms && %AtomicCounters0 1 Offset 8
#version 450
#include "check.h"
struct Light { vec3 color; float range; };
uniform float scale;
layout(binding = 0) uniform atomic_uint hits;
layout(location = 3) uniform bool enabled;
uniform Light light;
uniform float weights[2] = float[](1, 1); //~ warning: the initial value of the uniform `weights` is ignored
layout(binding = 0, offset = 8) uniform atomic_uint others[2];
float reach(Light source) { return source.range * scale; }
uint lower(atomic_uint counter) { return atomicCounterDecrement(counter); }
void main() {
    CHECK(enabled);
    CHECK_EQ(light.color, vec3(1, 2, 3));
    CHECK_EQ(reach(light), 2.0);
    CHECK_EQ(weights[opaque(1)], 6.0);
    CHECK_EQ(atomicCounterIncrement(hits), 10u);
    CHECK_EQ(lower(others[1]), 29u);
}
