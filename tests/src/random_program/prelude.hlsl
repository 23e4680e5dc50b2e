[[vk::constant_id(0)]] const int specialized = 1;
[[vk::binding(0, 0)]] RWStructuredBuffer<uint> buffers[2];

#define GLOBAL static
#define SHARED groupshared
#define UNROLL [unroll]
#define RECORDS(T) [[vk::binding(1, 0)]] RWStructuredBuffer<T> records;
#define MAIN [numthreads(1, 1, 1)] void main(uint3 group_id : SV_GroupID)
#define GROUP_ID group_id.x

#define Handle RWStructuredBuffer<uint>
#define BUFFER(number) buffers[number]
#define WORD(buffer, index) (buffer)[group * 16u + (index)]
#define ADD_ATOMICALLY(word, value, old) InterlockedAdd(word, value, old)

#define SPLAT(T, x) ((T)(x))
#define CHOOSE(condition, yes, no) select(condition, yes, no)
#define TRANSFORM(matrix, vector) mul(vector, matrix)
#define lessThan(a, b) ((a) < (b))
#define equal(a, b) ((a) == (b))
#define not(a) (!(a))

typedef bool2 bvec2; typedef bool3 bvec3; typedef bool4 bvec4;
typedef int2 ivec2; typedef int3 ivec3; typedef int4 ivec4;
typedef uint2 uvec2; typedef uint3 uvec3; typedef uint4 uvec4;
typedef float2 vec2; typedef float3 vec3; typedef float4 vec4;
typedef float2x2 mat2; typedef float3x3 mat3; typedef float4x4 mat4;
