shader_embed::shader! {
    mod warned { frag: "shaders/wrong/uninitialised.frag" }
    mod allowed { frag: "shaders/wrong/uninitialised.frag", warnings: allow }
}

fn main() {
    let _ = (warned::FRAG, allowed::FRAG);
    compile_error!("only a failing build has a snapshot");
}
