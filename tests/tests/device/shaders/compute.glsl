#version 460
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require

layout(binding = 0) buffer Results { ivec4 results[]; };

#ifdef COMP_WORKGROUPS
layout(local_size_x = 4, local_size_y = 2, local_size_z = 2) in;
shared uint sums[16];

void main() {
    uint own = gl_LocalInvocationIndex;
    uvec3 grid = gl_NumWorkGroups * gl_WorkGroupSize;
    uint place = gl_GlobalInvocationID.x + grid.x * (gl_GlobalInvocationID.y + grid.y * gl_GlobalInvocationID.z);
    sums[own] = own * own + gl_WorkGroupID.x;
    for (uint reach = 1; reach < 16; reach *= 2) {
        barrier();
        uint before = own >= reach ? sums[own - reach] : 0;
        barrier();
        sums[own] += before;
    }
    const vec3 DIGITS = vec3(100, 10, 1);
    results[place] = ivec4(dot(gl_WorkGroupID, DIGITS), dot(gl_LocalInvocationID, DIGITS), results.length(), sums[own]);
}
#endif

#ifdef COMP_SPECIALIZATION
layout(local_size_x_id = 4) in;
layout(constant_id = 0) const int COUNT = 1;
layout(constant_id = 1) const bool FLIP = false;
layout(constant_id = 2) const float SCALE = 1.0;
layout(constant_id = 3) const uint KEPT = 9;
const int TWICE = FLIP ? -2 * COUNT : 2 * COUNT;
const ivec2 PAIR = ivec2(COUNT << 2, KEPT % 4u).yx;

void main() {
    int squares[COUNT + 1];
    for (int i = 0; i < squares.length(); i++) squares[i] = i * i;
    if (gl_LocalInvocationIndex == gl_WorkGroupSize.x - 1) {
        results[0] = ivec4(TWICE + 100 * (int(gl_LocalInvocationIndex) - 2), squares[COUNT] * SCALE, PAIR);
    }
}
#endif

#ifdef COMP_ADDRESSES
layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Node { Node next; int value; vec3 weights; };
layout(buffer_reference, buffer_reference_align = 4) buffer Word { int value; };
layout(push_constant) uniform Push { Node head; Word words; };

void main() {
    int sum = 0, count = 0;
    for (Node node = head; uvec2(node) != uvec2(words); node = node.next) {
        sum = 10 * sum + node.value * int(node.weights.z);
        (words + count++).value = node.value;
    }
    words[count].value = -1;
    results[0] = ivec4(sum, count, Word(uvec2(head) + uvec2(8, 0)).value, 0);
}
#endif

#ifdef COMP_DESCRIPTOR_ARRAYS
layout(local_size_x = 8) in;
layout(binding = 1) buffer Table { int values[]; } tables[];
layout(binding = 2) uniform Scale { int factor; } scales[4];
layout(binding = 3) uniform texture2D images[];
layout(binding = 4) uniform sampler nearest;

void main() {
    uint own = gl_LocalInvocationIndex, which = own * 3 % 4;
    float texel = textureLod(nonuniformEXT(sampler2D(images[which], nearest)), vec2(0.5), 0).x;
    int length = tables[3].values.length();
    results[own] = ivec4(tables[nonuniformEXT(which)].values[own], length, scales[nonuniformEXT(which)].factor, texel);
}
#endif
