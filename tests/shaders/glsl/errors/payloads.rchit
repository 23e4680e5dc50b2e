#version 460
//@ options: target=vulkan1.2
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec4 incoming;
layout(location = 0) rayPayloadEXT vec4 outgoing; //~ error: location 0 is used twice
hitAttributeEXT vec2 weights;
callableDataInEXT float misplaced; //~ error: not available in closest-hit shaders
void main() {
    weights = vec2(0); //~ error: only an intersection shader
    traceRayEXT(scene, 0u, 255u, 0u, 0u, 0u, vec3(0), 0.0, vec3(1), 1.0, 5); //~ error: `layout(location = 5)`
    ignoreIntersectionEXT; //~ error: not available
}
