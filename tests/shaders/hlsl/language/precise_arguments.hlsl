//@ options: stage=frag
//@ has: $sum = OpFAdd && OpDecorate $sum NoContraction
//@ has: $product = OpFMul && OpDecorate $product NoContraction
//@ count 2: NoContraction
float kept(float value) { precise float exact = value; return exact; }
float taken(precise float value) { return value; }
float loose(float value) { return value; }

float3 main(float3 p : P) : SV_Target { return float3(kept(p.x + p.y), taken(p.y * p.z), loose(p.x - p.z)); }
