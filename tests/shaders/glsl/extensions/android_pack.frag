#version 310 es
#extension GL_ANDROID_extension_pack_es31a : require
#extension GL_EXT_shadow_samplers : require
#extension GL_EXT_draw_instanced : require
//@ has: OpCapability SampledCubeArray && BuiltIn SampleId && Fma
precision highp float;
layout(binding = 0) uniform highp samplerCubeArray probes;
layout(location = 0) in Surface { sample vec4 direction; };
layout(location = 0) out vec4 color;
void main() {
    color = fma(texture(probes, direction), direction, vec4(gl_SampleID));
}
