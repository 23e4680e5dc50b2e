#version 450
#include <value.h>
layout(local_size_x = SIZE) in;
layout(binding = 0) buffer Data { uint value; } data;
layout(binding = 1) uniform Unused { float scale; } unused;

void main() {
    data.value = VALUE;
}
