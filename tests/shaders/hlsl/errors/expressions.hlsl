//@ options: stage=frag
struct S { float x; };
float scale;
Texture2D image;
groupshared uint total;
[[vk::image_format("r8ui")]] RWBuffer<uint> narrow;
void take(out float x) { x = 0; }
int ambiguous(int a, float b) { return 0; }
int ambiguous(float a, int b) { return 1; }

float4 main(float4 color : COLOR) : SV_Target {
    S s = 1;                        //~ error: expected `S`, found `int` //~ help: a cast converts it
    float4 wide = color.xy;         //~ error: expected `float4`, found `float2`
    float3 few = { 1, 2 };          //~ error: a `float3` is made of 3 values, found 2
    colour.x;                       //~ error: `colour` is not declared //~ help: did you mean `color`
    s.y;                            //~ error: `S` has no member `y`
    color.xg;                       //~ error: `float4` has no component `xg`
    color[4];                       //~ error: the index 4 is outside the range from 0 to 3
    color.xx = 1;                   //~ error: cannot assign to `color.xx`
    scale = 2;                      //~ error: cannot assign to `scale` //~ help: it is in a constant buffer
    image[color.xy] = 0;            //~ error: cannot assign to
    color & 1;                      //~ error: `&` does not apply to `float4` and `int`
    color && color;                 //~ error: `&&` needs scalars //~ help: and(a, b)
    color ? 1 : 2;                  //~ error: `?:` needs a scalar condition //~ help: select
    take(1);                        //~ error: cannot write an `out` parameter to `1`
    take();                         //~ error: `take` cannot take ()
    ambiguous(1, 1);                //~ error: several overloads of `ambiguous` fit (int, int) equally well
    lerp(s, 1, 2);                  //~ error: `lerp` cannot take (S, int, int)
    image.Sample(color);            //~ error: has no method `Sample` that takes (float4)
    image.Sampel(color);            //~ error: has no method `Sampel` //~ help: did you mean `Sample`
    mix(1, 2, 3);                   //~ error: `mix` is not declared //~ help: did you mean `lerp`
    vec3 unknown;                   //~ error: `vec3` is not declared //~ help: did you mean `float3`
    float pair[2];
    pair[-1] = pair[2];             //~ error: the index -1 is outside any array //~ warning: the index 2 is outside
    InterlockedAdd(narrow[0], 1);   //~ error: needs a format of one 32- or 64-bit component
    total++;                        //~ error: `total` cannot be used in the fragment stage
    uint count;
    InterlockedAdd(count, 1);       //~ error: needs a buffer, a texture or a `groupshared` variable
    GroupMemoryBarrierWithGroupSync(); //~ error: cannot be used in the fragment stage
    if (color) break;               //~ error: a condition must be a scalar //~ error: `break` is outside
    switch (count) { case 1: case 1: case count: ; } //~ error: already has this label //~ error: must be a constant
    return;                         //~ error: this function must return a `float4`
}
