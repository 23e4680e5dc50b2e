#pragma once
#include "../include/guarded.h"
#define DECLARE_SCALE(type) type scale_##type(type value) { return value * type(FACTOR); }
DECLARE_SCALE(int)
DECLARE_SCALE(vec2)
