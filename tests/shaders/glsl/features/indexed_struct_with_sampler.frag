#version 330
//@ variant right: relaxed
//@ variant wrong: relaxed define=WRONG
#extension GL_EXT_texture_array : require
//@[right] has: OpLoopMerge && OpImageSampleImplicitLod
struct Light { sampler2DArray cookies[2]; vec3 tint; };
uniform Light lights[4];
uniform int count;
out vec4 color;
void main() {
    color = texture(lights[0].cookies[1], gl_FragCoord.xyz);
    for (int i = 0; i < count; i++) color.rgb += lights[i].tint;
#ifdef WRONG
    color = texture(lights[0].cookies[count], color.xyz); //~[wrong] error: a variable index into an array of descriptors
#endif
}
