#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(constant_id = 0) const int specialized = 1;
layout(set = 0, binding = 0) buffer Words { uint words[]; } buffers[2];

#define GLOBAL
#define SHARED shared
#define UNROLL [[unroll]]
#define RECORDS(T) layout(set = 0, binding = 1) buffer Records { T records[]; };
#define MAIN void main()
#define GROUP_ID gl_WorkGroupID.x

// HLSL holds a buffer in a variable. Here its number does as well.
#define Handle uint
#define BUFFER(number) (number)
#define WORD(buffer, index) buffers[buffer].words[group * 16u + (index)]
#define ADD_ATOMICALLY(word, value, old) old = atomicAdd(word, value)

#define SPLAT(T, x) T(x)
#define CHOOSE(condition, yes, no) mix(no, yes, condition)
#define TRANSFORM(matrix, vector) ((matrix) * (vector))
