//@ options: stage=frag
//@ has: OpDecorate %low RelaxedPrecision
//@ lacks: OpDecorate %full RelaxedPrecision
//@ lacks: OpCapability Float16
//@ has: $square = OpFMul * && OpDecorate $square RelaxedPrecision
//@ has: $sum = OpFSub * && OpDecorate $sum NoContraction
//@ count 1: NoContraction

float main(min16float x : X, float y : Y) : SV_Target {
    min16float low = x * x;
    half full = y + y;
    precise float exact = y - 1;
    return low + full + exact;
}
