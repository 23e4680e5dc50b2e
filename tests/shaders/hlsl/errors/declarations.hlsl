//@ options: stage=vert
struct Open;
struct Holder { Open open; };                   //~ error: the type `Open` is not yet defined
struct Bits { float x : 3; uint y : 33; };      //~ error: a bit field is an integer //~ error: 1 to 32 bits wide
int twice;
float twice;                                    //~ error: `twice` is declared twice
void same() {}
void same() {}                                  //~ error: `same` is defined twice
float16_t narrow;                               //~ error: needs 16-bit types //~ help: enable_16bit
[[vk::binding(1)]] float loose;                 //~ error: is a member of a constant buffer
[[vk::constant_id(0)]] const int unset;         //~ error: needs a constant as its default value
[[vk::push_constant]] float4 pushed;            //~ error: expected a struct without resources
[[vk::image_format("r32f")]] RWBuffer<uint> b;  //~ error: the format `r32f` does not hold texels of type `uint`
groupshared Texture2D shared_image;             //~ error: cannot be `groupshared`
const float IGNORED = 1;                        //~ warning: its initializer has no effect //~ help: static const
_Static_assert(sizeof(int) == 2, "too wide");   //~ error: static assertion failed: too wide

void never_called() { missing(); }              //~ error: `missing` is not declared

float2 main(uint id : SV_GroupIndex,            //~ error: `SV_GroupIndex` cannot be an input here, in the vertex stage
            out float3 position : SV_Position)  //~ error: `SV_POSITION` is a `float4`, found `float3`
    : UV
{
    return 0;
}
