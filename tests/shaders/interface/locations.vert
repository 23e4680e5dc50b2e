// Numbers follow the declarations, and pass over those that the source gives.
//@ options: auto_bind
//@ has: %wide Location 0 && %turn Location 3 && %pair Location 0 && %after Location 6
//@ has: %Mixed 0 Location 8 && %Mixed 1 Location 12 && %Mixed 2 Location 13
//@ lacks: %mixed Location
//@ has: %high Location 20 && %high Component 2
#version 450
in dvec4 wide;
layout(location = 2) in float given;
in mat2 turn;
struct Pair { vec3 a; mat2 b; };
out Pair pair[2];
out float after;
layout(location = 8) out Mixed { vec4 a; layout(location = 12) float b; vec2 c; } mixed;
layout(location = 20) out vec2 low;
layout(location = 20, component = 2) out vec2 high;
void main() { after = float(wide.x) + given + turn[0].x; mixed.a = vec4(0); high = vec2(0); pair[0].a = vec3(0); }
