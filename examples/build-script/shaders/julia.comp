#version 450
#include "common/canvas.h"
#include "common/color.h"

layout(push_constant) uniform Julia { vec2 seed; uint rounds; };

void main() {
    vec2 z = 1.5 * place();
    uint done = 0;
    for (; done < rounds && dot(z, z) < 4.0; done++) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + seed;
    }
    imageStore(canvas, pixel(), vec4(done == rounds ? vec3(0.0) : rainbow(0.5 + done / 40.0), 1.0));
}
