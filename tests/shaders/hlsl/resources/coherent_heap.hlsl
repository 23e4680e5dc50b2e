//@ options: target=vulkan1.2
//@ variant local: define=LOCAL
//@ variant result: define=RESULT
//@ variant alias: define=ALIAS
//@ variant cast: define=CAST
//@ variant plain:
//@[local,result,alias,cast] count 2: OpDecorate %ResourceDescriptorHeap* Coherent
//@[plain] lacks: Coherent
//@ has: %ResourceDescriptorHeap_view = OpVariable
RWByteAddressBuffer fetch(uint index) { return ResourceDescriptorHeap[index]; }
#if defined(RESULT)
globallycoherent RWByteAddressBuffer fetch_coherent(uint index) { return ResourceDescriptorHeap[index]; }
#elif defined(ALIAS)
typedef globallycoherent RWByteAddressBuffer Shared;
#endif

[numthreads(1, 1, 1)]
void main() {
#if defined(LOCAL)
    globallycoherent RWByteAddressBuffer flags = fetch(0);
#elif defined(RESULT)
    RWByteAddressBuffer flags = fetch_coherent(0);
#elif defined(ALIAS)
    Shared flags = ResourceDescriptorHeap[0];
#elif defined(CAST)
    RWByteAddressBuffer flags = (globallycoherent RWByteAddressBuffer)ResourceDescriptorHeap[0];
#else
    RWByteAddressBuffer flags = fetch(0);
#endif
    RWStructuredBuffer<float> other = ResourceDescriptorHeap[1];
    flags.InterlockedAdd64(8, 1);
    other[0] = flags.Load(0);
}
