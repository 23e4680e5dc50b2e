// Lets HLSL share text with GLSL.
typedef float2 vec2;
typedef float3 vec3;
typedef float4 vec4;
typedef int2 ivec2;
typedef int3 ivec3;
typedef int4 ivec4;

// A variable of the invocation, outside any function.
#define PRIVATE static
