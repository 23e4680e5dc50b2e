// The image that every pass works on, a pixel to an invocation.
#pragma once

#define SIZE 256u

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) uniform image2D canvas;

ivec2 pixel() { return ivec2(gl_GlobalInvocationID.xy); }

// From -1 to 1 in both directions.
vec2 place() { return 2.0 * (vec2(pixel()) + 0.5) / SIZE - 1.0; }
