//@ options: stage=frag
//@ has: $both = OpImageSparseFetch && $code = OpCompositeExtract %uint $both 0 && OpStore %status $code
//@ has: OpImageSparseRead && OpImageSparseTexelsResident
Buffer<float> fetched;
RWBuffer<float> read;

float main() : SV_Target {
    uint status, other;
    float sum = fetched.Load(1, status) + read.Load(2, other);
    return CheckAccessFullyMapped(status) && CheckAccessFullyMapped(other) ? sum : 0;
}
