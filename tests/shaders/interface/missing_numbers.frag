#version 450
uniform sampler2D map; //~ error: `map` has no binding //~ help: auto_bind
uniform Tint { vec4 tint; }; //~ error: `Tint` has no binding
in vec2 uv; //~ error: the input `uv` has no location //~ help: auto_bind
out vec4 color; //~ error: the output `color` has no location
void main() { color = texture(map, uv) * tint; }
