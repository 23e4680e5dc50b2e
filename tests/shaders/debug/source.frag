#version 450
//@ variant plain: debug=source optimize=none
//@ variant fast: debug=source optimize=performance
//@ variant small: debug=source optimize=size target=vulkan1.3
//@ has: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
//@ count 2: OpExtInst %void * DebugSource $file $text $
//@ has: $f = OpString "*include/light.h" && OpLine $f 2 0
//@ has: $n = OpString "shade" && $f = OpExtInst * DebugFunction $n * && DebugScope $f
//@ has: $n = OpString "power" && DebugTypeMember $n * %uint_96 %uint_32
//@ has: $n = OpString "lights" && DebugGlobalVariable $n * %lights
//@ has: DebugEntryPoint
//@ has: $n = OpString "normal" && $v = OpExtInst * DebugLocalVariable $n * %uint_2 $ && DebugValue $v
//@[plain] has: $n = OpString "part" && $b = OpExtInst * DebugLexicalBlock * && $v = OpExtInst * DebugLocalVariable $n * $b * && DebugDeclare $v %part
//@[plain] has: DebugLine * %uint_27 %uint_27 ... OpFAdd
//@[fast] has: $i = OpExtInst * DebugInlinedAt %uint_26 * && DebugScope * $i
#extension GL_EXT_buffer_reference : require
#include "include/light.h"
layout(buffer_reference) buffer Chain { Chain next; mat3 turn; };
layout(binding = 0) uniform Lights { Light all[4]; Chain chain; int count; } lights;
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec3 facing;
layout(location = 0) out vec4 color;
void main() {
    float sum = 0.0;
    for (int i = 0; i < lights.count; i++) {
        float part = shade(lights.all[i], lights.chain.next.turn * facing);
        sum += part;
    }
    color = texture(albedo, vec2(0)) * sum;
}
