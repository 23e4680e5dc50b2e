//@ variant quads: define=SIZE=2,2,1
//@ variant row: define=SIZE=4,1,1
//@ variant old: define=SIZE=2,2,1 shader_model=6.5
//@ variant single: define=SIZE=1,1,1
//@[quads] has: DerivativeGroupQuads*
//@[row] has: DerivativeGroupLinear*
//@[quads,row] has: OpImageSampleImplicitLod
//@[old,single] has: OpImageSampleExplicitLod * Lod %float_0
Texture2D image;
SamplerState filter;
RWStructuredBuffer<float4> result;

[numthreads(SIZE)]
void main(uint2 id : SV_DispatchThreadID) {
    result[id.x] = image.Sample(filter, id);
}
