#version 460
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap, binding = 1) uniform texture2D bound[];              //~ error: no set or binding
layout(descriptor_heap) uniform sampler2D combined[];                        //~ error: no combined samplers
layout(descriptor_heap) uniform texture2D single;                            //~ error: array
layout(descriptor_heap, descriptor_stride = 48) uniform texture2D odd[];     //~ error: power of two
layout(binding = 0, descriptor_stride = 64) uniform texture2D outside[4];    //~ error: `descriptor_heap`
void main() {}
