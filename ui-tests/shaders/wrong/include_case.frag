#version 450
#include "lib/Lighting.h"
void main() {}
