// What older shaders hold, and DXC takes with a warning.
//@ options: globals_binding=0.0
#include "check.h"

//@ uniform 0: 7
const int COUNT = 3;                                        //~ warning: its initializer has no effect
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };       //~ warning: a state block has no effect

[numthreads(1, 1, 1)]
void main() {
    float sized[COUNT];
    CHECK(sizeof(sized) == 12 && COUNT == 7);
}

technique11 Run { pass First { SetComputeShader(CompileShader(cs_5_0, main())); } } //~ warning: a technique has no effect
