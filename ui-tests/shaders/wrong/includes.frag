#version 450
#include "lib/lighting.h"
void main() {}
