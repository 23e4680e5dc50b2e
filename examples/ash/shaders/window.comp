#version 450
// Combines each value with those that follow it. The build defines COMBINE, WIDTH and WEIGHTED.
#define SUM 0
#define MAX 1

layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Values { int values[]; };
layout(binding = 1) writeonly buffer Results { int results[]; };
#if WEIGHTED
layout(push_constant) uniform Weights { int weights[WIDTH]; };
#endif

void main() {
    uint start = gl_GlobalInvocationID.x;
    int result = 0;
    for (uint i = 0; i < WIDTH; i++) {
        int value = values[start + i];
#if WEIGHTED
        value *= weights[i];
#endif
        result = COMBINE == SUM ? result + value : max(result, value);
    }
    results[start] = result;
}
