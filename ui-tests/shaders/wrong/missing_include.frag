#version 450
#include "lighting.h"
void main() {}
