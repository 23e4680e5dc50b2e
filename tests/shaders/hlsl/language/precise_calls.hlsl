//@ options: stage=vert
//@ has: $sum = OpFAdd && OpDecorate $sum NoContraction
//@ has: $product = OpFMul && OpDecorate $product NoContraction
//@ has: $difference = OpFSub && OpDecorate $difference NoContraction
//@ count 3: NoContraction
float4 scaled(float4 v) { return v * v; }
float4 transform(float4 v) { return scaled(v) + v; }
void lower(float4 v, out float4 result) { result = v - 1; }
float4 loose(float4 v) { return v / 3; }

float4 main(float4 v : POSITION, out float4 color : COLOR) : SV_Position {
    precise float4 moved = transform(v);
    float4 precise lowered;
    lower(moved, lowered);
    color = loose(v);
    return lowered;
}
