#version 460
// Varyings of each shape, interpolated in each way.

#ifdef VERT
#define VARYING out
#else
#define VARYING in
#endif
layout(location = 0) VARYING float corrected;
layout(location = 0, component = 1) VARYING vec2 packed_beside;
layout(location = 1) noperspective VARYING float screen;
layout(location = 2) flat VARYING ivec2 numbers;
layout(location = 3) VARYING Extras { mat2 turn; float steps[2]; } extras;

#ifdef VERT
layout(location = 0) in vec4 position;
layout(location = 1) in float value;

void main() {
    gl_Position = vec4(position.xyz, 1.0) * position.w;
    corrected = screen = value;
    packed_beside = vec2(-value, 7.0);
    numbers = ivec2(gl_VertexIndex, gl_InstanceIndex);
    extras.turn = mat2(1.0, 2.0, value, 4.0);
    extras.steps = float[](5.0, 2.0 * value);
}
#else
layout(location = 0) out vec4 blends;
layout(location = 1) out vec4 shapes[2];

void main() {
    blends = vec4(corrected, screen, numbers);
    shapes[0] = vec4(extras.turn[0].y + packed_beside.y, extras.turn[1].x, extras.steps[1], packed_beside.x);
    shapes[1] = gl_FragCoord;
}
#endif
