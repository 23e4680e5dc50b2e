#version 450
layout(binding = 0, r32ui) uniform uimage2D counts;
layout(binding = 1, rgba8ui) uniform uimage2D colors;
void fine(uimage2D image) { imageAtomicAdd(image, ivec2(0), 1u); }
void wrong(uimage2D image) { imageAtomicAdd(image, ivec2(0), 1u); } //~ error: needs an image of a format like `r32ui`
void main() {
    fine(counts);
    wrong(colors);
}
