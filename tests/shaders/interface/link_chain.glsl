// Five stages connect by name: a block by that of the block, whatever the order and the instance.
//@ options: auto_bind
//@ stage vert:
//@ stage tesc:
//@ stage tese:
//@ stage geom:
//@ stage frag:
//@ has vert: %size Location 0 && %vertex Location 1 && %scene Binding 0
//@ has tesc: %size Location 0 && %control Location 1 && %level Location 0 && %corner Location 1
//@ has tese: %level Location 0 && %corner Location 1 && %uv Location 6
//@ has geom: %uv Location 6 && %fog Location 0 && %tint Location 1
//@ has frag: %fog Location 0 && %tint Location 1 && %map Binding 1 && %world Binding 0
#version 450
#if defined STAGE_VERT
uniform Scene { vec4 value; } scene;
out float size;
out Data { vec2 a; vec2 b; } vertex;
void main() { size = scene.value.x; vertex.a = vertex.b = vec2(0); }
#elif defined STAGE_TESC
layout(vertices = 3) out;
in Data { vec2 a; vec2 b; } control[];
in float size[];
patch out float level;
out vec2 corner[];
void main() { level = size[0]; corner[gl_InvocationID] = control[0].b; }
#elif defined STAGE_TESE
layout(triangles) in;
in vec2 corner[];
patch in float level;
out vec2 uv;
void main() { uv = corner[0] * level; }
#elif defined STAGE_GEOM
layout(triangles) in;
layout(points, max_vertices = 1) out;
layout(location = 6) in vec2 uv[];
out float fog;
out vec4 tint;
void main() { fog = uv[0].x; tint = vec4(1); EmitVertex(); }
#else
uniform sampler2D map;
uniform Scene { vec4 value; } world;
in vec4 tint;
in float fog;
out vec4 color;
void main() { color = tint * texture(map, world.value.xy) * fog; }
#endif
