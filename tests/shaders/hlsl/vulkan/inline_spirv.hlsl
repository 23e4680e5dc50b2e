//@ has: OpCapability DeviceGroup && OpExtension "SPV_KHR_device_group" && BuiltIn NumWorkgroups
//@ lacks: OpCapability Int8
//@ dispatch: 3
#include "check.h"

[[vk::ext_instruction(/* OpBitFieldUExtract */ 203)]] uint field_of(uint word, uint offset, uint count);
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] uint part_of(uint3 whole, [[vk::ext_literal]] uint position);
[[vk::ext_instruction(/* Modf */ 35, "GLSL.std.450")]] float split(float x, [[vk::ext_reference]] float whole);
[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;
[[vk::ext_capability(/* Int8 */ 39), vk::ext_instruction(0)]] void never_called();

[[vk::ext_capability(/* DeviceGroup */ 4437), vk::ext_extension("SPV_KHR_device_group")]]
[numthreads(1, 1, 1)]
void main() {
    float whole;
    CHECK(field_of(opaque(0xabc), 4, 4) == 0xb && part_of(groups, 0) == 3);
    CHECK(split(opaque(2.5), whole) == 0.5 && whole == 2);
}
