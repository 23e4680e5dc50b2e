#version 450
#extension GL_EXT_spec_constant_composites : require
//@ has: %ZOOM = OpSpecConstantComposite && %LIGHT = OpSpecConstantComposite && %COUNTS = OpSpecConstantComposite
layout(constant_id = 0) const float SCALE = 2.0;
layout(constant_id = 1) const int COUNT = 3;
struct Light { float power; int count; };
const mat2 ZOOM = mat2(SCALE);
const Light LIGHT = Light(SCALE, COUNT);
const int COUNTS[2] = int[](COUNT, COUNT + 1);
layout(binding = 0) buffer Out { mat2 zoom; Light light; int counts[2]; };
shared float sized[COUNTS[1] + LIGHT.count];
void main() {
    zoom = ZOOM;
    light = LIGHT;
    counts = COUNTS;
    sized[0] = 1.0;
}
