shader_embed::shader! {
    mod opaque { frag: "shaders/wrong/includes.frag" }
    mod masked { frag: "shaders/wrong/includes.frag", define: { MASKED } }
}

fn main() {
    let _ = (opaque::FRAG, masked::FRAG);
}
