#version 450
#include "common/canvas.h"

void main() {
    float brightness = 1.0 - smoothstep(0.7, 1.4, length(place()));
    imageStore(canvas, pixel(), vec4(brightness * imageLoad(canvas, pixel()).rgb, 1.0));
}
