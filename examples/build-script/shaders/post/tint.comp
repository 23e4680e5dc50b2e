#version 450
// Turns the lower half into shades of TINT, which build.rs defines.
#include "common/canvas.h"
#include "common/color.h"

void main() {
    if (place().y > 0.0) imageStore(canvas, pixel(), vec4(TINT * luminance(imageLoad(canvas, pixel()).rgb), 1.0));
}
