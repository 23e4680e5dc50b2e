#version 450
#include "check.h"
#define TENTH 0.1
const float ROUNDED = 0.1;
void main() {
    double tenth = opaque(0.1lf);
    CHECK(tenth == 0.1);
    CHECK(-tenth == -0.1 && tenth == (TENTH));
    CHECK_EQ(dvec2(0.1, 0.5), dvec2(tenth, 0.5lf));
    CHECK(tenth != 0.1f && tenth != ROUNDED);
}
