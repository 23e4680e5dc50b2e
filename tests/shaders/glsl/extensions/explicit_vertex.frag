#version 450
//@ variant right:
//@ variant wrong: define=WRONG
#extension GL_AMD_shader_explicit_vertex_parameter : require
//@[right] has: OpDecorate %material ExplicitInterpAMD && BuiltIn BaryCoordSmoothAMD && BuiltIn BaryCoordPullModelAMD
//@[right] has: OpExtInst %float * InterpolateAtVertexAMD %material %uint_2
//@[right] has: OpExtInst %v3float * InterpolateAtVertexAMD %normal %uint_1
layout(location = 0) __explicitInterpAMD in float material;
layout(location = 1) __explicitInterpAMD in vec3 normal;
layout(location = 2) in float plain;
#ifdef WRONG
layout(location = 3) __explicitInterpAMD in int whole; //~[wrong] error: cannot be interpolated
#endif
layout(location = 0) out vec2 color;
void main() {
    color = interpolateAtVertexAMD(normal.zx, 1) * gl_BaryCoordSmoothAMD;
    color += interpolateAtVertexAMD(material, 2) * gl_BaryCoordPullModelAMD.xy;
#ifdef WRONG
    color = normal.xy;                   //~[wrong] error: this input has no interpolated value
    interpolateAtCentroid(normal);       //~[wrong] error: only `interpolateAtVertexAMD` can read this input
    interpolateAtVertexAMD(plain, 0);    //~[wrong] error: must be declared `__explicitInterpAMD`
    interpolateAtVertexAMD(material, 3); //~[wrong] error: the vertex
#endif
}
