shader_embed::shader! {
    mod example {
        frag: hlsl! {
            float4 main(float2 uv : TEXCOORD) : SV_Target { return float4(uv, 1); }
        },
    }
}

fn main() {}
