#version 450
#include "common.h"
void main() {}
