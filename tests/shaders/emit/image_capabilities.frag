#version 450
//@ has: OpCapability Sampled1D
//@ has: OpCapability SampledCubeArray
//@ has: OpCapability ImageBuffer
//@ has: OpCapability ImageMSArray
//@ has: OpCapability StorageImageMultisample
//@ has: OpCapability StorageImageExtendedFormats
//@ has: OpCapability StorageImageWriteWithoutFormat
//@ has: OpCapability ImageGatherExtended
//@ has: OpCapability ImageQuery
//@ has: OpCapability InputAttachment
//@ lacks: OpCapability StorageImageReadWithoutFormat
//@ count 11: OpCapability
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform samplerCubeArray cubes;
layout(binding = 2) writeonly uniform imageBuffer texels;
layout(binding = 3, rg16f) uniform image2DMSArray samples;
layout(binding = 4) uniform sampler2D plane;
layout(binding = 5, input_attachment_index = 0) uniform subpassInput before;
layout(location = 0) out vec4 color;
void main() {
    color = texture(line, 0.5) + texture(cubes, vec4(1)) + imageLoad(samples, ivec3(0), 1) + subpassLoad(before);
    imageStore(texels, 0, textureGatherOffset(plane, vec2(0), textureSize(plane, 0)));
}
