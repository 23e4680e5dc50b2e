#version 460
#extension GL_EXT_buffer_reference2 : require
//@ options: target=vulkan1.2
//@ has: OpStore * %int_1 Aligned|MakePointerAvailable|NonPrivatePointer
//@ has: OpStore * %int_2 Aligned|MakePointerAvailable|NonPrivatePointer
//@ has: OpStore * %int_3 Volatile|Aligned*
//@ has: OpStore * %int_4 Aligned|MakePointerAvailable|NonPrivatePointer
//@ has: OpStore * %int_6 Aligned|MakePointerAvailable|NonPrivatePointer
//@ has: OpStore * %int_7 Aligned|MakePointerAvailable|NonPrivatePointer
//@ has: OpStore * %int_5 Aligned 16
layout(buffer_reference) buffer Cell { int value; };
layout(push_constant) uniform Push { Cell cell; };
layout(binding = 0) buffer Table { coherent Cell held; };
void publish(volatile Cell to) { to.value = 3; }
void main() {
    coherent Cell local = cell;
    local.value = 1;
    local[1].value = 2;
    publish(cell);
    held.value = 4;
    cell.value = 5;
    (1 + local).value = 6;
    (local += 1).value = 7;
}
