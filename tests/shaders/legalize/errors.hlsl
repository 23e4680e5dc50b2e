//@ options: stage=frag
Texture2D day; //~ label: `day`
Texture2D night; //~ label: `night`
SamplerState linear_sampler;
float4 look(Texture2D image, float2 uv) {
    return image.Sample(linear_sampler, uv); //~ error: cannot tell at compile time which resource
}
float4 main(float2 uv : UV, nointerpolation int index : INDEX) : SV_Target {
    Texture2D sky = day, never, both[2] = { day, night };
    if (uv.x > 0.5) sky = night;
    float4 sum = look(sky, uv);
    sum += both[index].Load(int3(0, 0, 0)); //~ error: cannot tell at compile time which resource
    sum += never.Load(int3(0, 0, 0)); //~ error: has not been assigned a resource
    sum += day.Sample(linear_sampler, uv, int2(index, 0)); //~ error: the offset of this texture access is not a constant
    return sum;
}
