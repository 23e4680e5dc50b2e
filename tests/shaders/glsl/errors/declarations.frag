#version 450
uniform float loose; //~ error: holds data outside a block //~ help: relaxed
layout(binding = 0) uniform sampler2DRect rectangle; //~ error: Vulkan does not have `sampler2DRect`
layout(binding = 0) uniform atomic_uint counter; //~ error: Vulkan does not have `atomic_uint`
layout(binding = 1) uniform image2D formatless; //~ error: needs a format
layout(binding = 2, r32ui) uniform image2D mismatched; //~ error: this format holds `uint`
layout(binding = 3) uniform subpassInput attachment; //~ error: input_attachment_index
layout(bindng = 4) uniform sampler2D typo; //~ error: is not a layout qualifier //~ help: `binding`
layout(binding) uniform sampler2D no_value; //~ error: needs a value
layout(set = -1, binding = 5) uniform sampler2D negative; //~ error: at least 0
layout(binding = 6, shared) uniform A { float a; }; //~ error: SPIR-V does not have the layout `shared`
layout(binding = 7, std430) uniform B { float b; }; //~ error: is not enabled //~ help: scalar_block_layout
layout(binding = 8) uniform C { sampler2D s; }; //~ error: a block cannot hold
layout(binding = 9) uniform D { float d, d; } dd; //~ error: already declared
layout(push_constant, binding = 1) uniform E { float e; }; //~ error: is no descriptor
layout(location = 0) in int index; //~ error: cannot be interpolated //~ help: flat
layout(location = 1) in bool truth; //~ error: cannot be a `bool`
layout(location = 2, component = 2) in vec3 straddles; //~ error: cannot start at component 2
layout(location = 3) flat smooth in float both; //~ error: contradicts an earlier qualifier
layout(location = 0) out mat2 matrix; //~ error: cannot be a `mat2`
layout(location = 2) flat out vec4 flat_color; //~ error: `flat` cannot qualify an output of a fragment shader
layout(location = 4, early_fragment_tests) in float misplaced; //~ error: cannot qualify this //~ help: stands alone
layout(local_size_x = 1) in; //~ error: not available in fragment shaders
layout(constant_id = 1) const int FIRST = 1;
layout(constant_id = 1) const int SECOND = 2; //~ error: is used twice
layout(constant_id = 2) const vec2 PAIR = vec2(1); //~ error: must be a scalar
layout(binding = FIRST) uniform sampler2D specialized; //~ error: cannot depend on a specialization constant
const float UNSET; //~ error: needs a value
const float LATE = gl_FragCoord.x; //~ error: must be a constant expression
float none[0]; //~ error: at least 1
float inner[2][]; //~ error: only the first dimension
float three[2] = { 1, 2, 3 }; //~ error: has 2 parts, but 3 are given
sampler2D not_uniform; //~ error: can only be a uniform or a parameter
shared float not_here; //~ error: not available in fragment shaders
void main() {
    uniform float local; //~ error: inside a function
    float open[];
    open[int(gl_FragCoord.x)] = 1.0; //~ error: can only have a constant index
}
