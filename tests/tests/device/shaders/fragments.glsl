#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_multiview : require
// What a fragment shader learns from the pipeline, and tells it.

#ifdef VERT
void main() {
    gl_Position = vec4(gl_VertexIndex == 1 ? 3.0 : -1.0, gl_VertexIndex == 2 ? 3.0 : -1.0, 0.0, 1.0);
    // Cuts off the last row of 8.
    gl_ClipDistance[0] = 0.75 - gl_Position.y;
}
#elif defined COMP_SAMPLES
layout(binding = 0) uniform sampler2DMS image;
layout(binding = 1) buffer Results { vec4 results[]; };
layout(local_size_x = 4) in;

void main() {
    int own = int(gl_LocalInvocationIndex);
    results[own] = vec4(texelFetch(image, ivec2(2, 1), own).xyz, textureSamples(image) + textureSize(image).x);
}
#else
layout(location = 0) out vec4 color;
#endif

#ifdef FRAG_TESTS
layout(binding = 0, input_attachment_index = 0) uniform subpassInput below;
layout(binding = 1) buffer Counter { int survivors; };

void discard_if(bool condition) {
    if (condition) discard;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (pixel.x == 5) demote;
    // The demoted neighbour still lends its value.
    float slope = dFdx(3.0 * gl_FragCoord.x);
    discard_if(pixel.x == pixel.y);
    atomicAdd(survivors, 1);
    gl_FragDepth = pixel.x / 8.0;
    color = vec4(subpassLoad(below).xy, slope, gl_FrontFacing);
}
#endif

#ifdef FRAG_SAMPLES
void main() {
    color = vec4(gl_SampleID, gl_SamplePosition, 0.0);
    gl_SampleMask[0] = 11;
}
#endif

#ifdef FRAG_VIEWS
void main() {
    color = vec4(gl_ViewIndex, gl_FragCoord.xy, 0.0);
}
#endif
