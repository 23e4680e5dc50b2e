//@ options: stage=frag
Texture2D image;
SamplerState plain;
SamplerComparisonState less;
StructuredBuffer<float> elements;
ByteAddressBuffer bytes;
RWTexture2D<float> floats;
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback; //~ error: `FeedbackTexture2D` has no equivalent in Vulkan
FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> regions; //~ error: has no equivalent in Vulkan
struct Texel { float2 both; };
Buffer<Texel> of_structs;       //~ error: holds a scalar or a vector
Texture2D<float2x2> of_matrices; //~ error: holds a scalar or a vector

// A shader may use these names itself.
float tex3D(float x) { return x; }

void main(float2 uv : UV) {
    uint status;
    abort();                                //~ error: `abort` has no equivalent in Vulkan
    noise(uv);                              //~ error: `noise` has no equivalent in Vulkan
    GetRenderTargetSampleCount();           //~ error: has no equivalent in Vulkan //~ note: specialization
    GetRenderTargetSamplePosition(0);       //~ error: has no equivalent in Vulkan
    tex2Dlod(plain, uv.xyxy);               //~ error: has no equivalent in Vulkan //~ note: `Sample`
    tex3D(1);
    image.GatherCmpGreen(less, uv, 0.5);    //~ error: `GatherCmpGreen` has no equivalent in Vulkan
    image.GatherCmpBlue(less, uv, 0.5);     //~ error: compares only red
    image.GatherCmpAlpha(less, uv, 0.5);    //~ error: compares only red
    image.GatherRaw(plain, uv);             //~ error: `GatherRaw` has no equivalent in Vulkan
    elements.Load(0, status);               //~ error: `Load` has no status for this buffer
    bytes.Load2(0, status);                 //~ error: `Load2` has no status for this buffer
    InterlockedCompareStoreFloatBitwise(floats[uv], 1, 2); //~ error: SPIR-V compares only integers
    ProcessIsolineTessFactors(1, 2, uv.x, uv.y); //~ error: cannot be used in the fragment stage
}
