shader_embed::shader! {
    mod example {
        frag: hlsl! {
            float4 main(float4 color : COLOR) : SV_Target { return mix(color, 1, 0.5); }
        },
    }
}

fn main() {}
