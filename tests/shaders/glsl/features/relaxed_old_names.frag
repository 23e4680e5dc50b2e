#version 330
//@ options: relaxed
//@ count 1: OpImageSampleImplicitLod
//@ count 1: OpImageSampleExplicitLod
//@ has: OpMemberDecorate %Material 1 Offset 32
uniform sampler2D picture;
uniform samplerCube sky;
layout(shared) uniform Material { float gains[2]; vec3 normal; };
void main() { gl_FragColor = texture2D(picture, normal.xy) + textureCubeLod(sky, normal, gains[1]); }
