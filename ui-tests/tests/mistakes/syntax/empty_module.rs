shader_embed::shader! {
    mod scene { target: "vulkan1.3" }
}

fn main() {}
