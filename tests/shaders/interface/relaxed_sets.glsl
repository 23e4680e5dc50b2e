//@ options: relaxed
//@ stage vert:
//@ stage frag: default_set=1
//@ has vert: %position Location 0 && %corner Location 1 && %tint Location 0 && %uv Location 1 && DescriptorSet 0
//@ has frag: %tint Location 0 && %uv Location 1 && %map DescriptorSet 1 && %map Binding 0
//@ has frag: %DefaultUniforms 1 Offset 64 && DescriptorSet 0
//@ has vert: %DefaultUniforms 1 Offset 64
#version 330
#ifdef STAGE_VERT
in vec2 position;
in vec2 corner;
uniform mat4 projection;
out vec4 tint;
out vec2 uv;
void main() { tint = vec4(gl_VertexID, gl_InstanceID, 0, 1); uv = corner; gl_Position = projection * position.xyxy; }
#else
uniform sampler2D map;
uniform float exposure;
in vec2 uv;
in vec4 tint;
out vec4 color;
void main() { color = tint * texture(map, uv) * exposure; }
#endif
