mod shaders {
    include!(concat!(env!("OUT_DIR"), "/unmatched.rs"));
}

fn main() {
    let _ = shaders::scene_vert::VERT;
}
