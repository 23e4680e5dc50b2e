shader_embed::shader! {
    mod example {
        frag: hlsl! {
            float3 main(float4 color : COLOR) : SV_Target { return color; }
        },
    }
}

compile_error!("only a failing build has a snapshot");

fn main() {}
