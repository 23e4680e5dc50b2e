#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
// Copies each field of a block, which has LAYOUT, to another block and to a list of numbers.

struct Inner { float weight; vec3 direction; uint16_t tag; };

#define FIELDS \
    uint8_t small; vec3 color; float after_color; bool flag; float16_t half_size; dvec2 wide; \
    float weights[3]; mat3 turn; mat2x3 tall; Inner inner[2]; ivec2 grid[2][2]; int64_t large; bvec2 flags;

layout(LAYOUT, binding = 0) STORAGE Source { FIELDS } source;
layout(LAYOUT, binding = 1) buffer Copy { FIELDS } copy;
layout(binding = 2) buffer Numbers { float numbers[]; };

int count = 0;

void list(float x) { numbers[count++] = x; }
void list(vec2 v) { list(v.x); list(v.y); }
void list(vec3 v) { list(v.xy); list(v.z); }

#define TAKE(field, type) copy.field = source.field; list(type(source.field));

void main() {
    TAKE(small, float) TAKE(color, vec3) TAKE(after_color, float) TAKE(flag, float) TAKE(half_size, float) TAKE(wide, vec2)
    copy.weights = source.weights;
    for (int i = 0; i < 3; i++) list(source.weights[i]);
    copy.turn = source.turn;
    for (int i = 0; i < 3; i++) list(source.turn[i]);
    TAKE(tall[0], vec3) TAKE(tall[1], vec3)
    for (int i = 0; i < 2; i++) {
        Inner inner = source.inner[i];
        copy.inner[i] = inner;
        list(inner.weight); list(inner.direction); list(float(inner.tag));
    }
    for (int i = 0; i < 4; i++) { TAKE(grid[i / 2][i % 2], vec2) }
    TAKE(large, float) TAKE(flags, vec2)
}
