RWStructuredBuffer<uint> a, b;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    RWStructuredBuffer<uint> either = a;
    if (id == 0) either = b;
    either[0] = 1;                              //~ error: resource
}
