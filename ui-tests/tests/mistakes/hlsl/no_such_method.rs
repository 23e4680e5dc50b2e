shader_embed::shader! {
    mod example {
        frag: hlsl! {
            Texture2D albedo;
            SamplerState linearSampler;
            float4 main(float2 uv : TEXCOORD) : SV_Target { return albedo.Sampel(linearSampler, uv); }
        },
    }
}

fn main() {}
