// Samplers leave their structs, and the arrays on the way to one become a single array.
//@ options: relaxed
//@ has: OpName * "material.albedo" && OpName * "layers.maps"
//@ has: $map = OpTypeArray * %uint_6
//@ has: OpIMul * %uint_2
//@ has: %DefaultUniforms 1 Offset 32 && %DefaultUniforms 2 Offset 80
#version 450
struct Material { vec4 tint; sampler2D albedo; float gloss; };
struct Layer { sampler2D maps[2]; float weight; };
uniform Material material;
uniform Layer layers[3];
uniform int chosen;
in vec2 uv;
out vec4 color;
vec4 fetch(sampler2D map) { return texture(map, uv); }
void main() {
    color = material.tint * material.gloss * fetch(material.albedo);
    color += texture(layers[chosen].maps[1], uv) * layers[chosen].weight + fetch(layers[2].maps[0]);
}
