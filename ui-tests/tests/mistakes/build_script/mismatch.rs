mod shaders {
    include!(concat!(env!("OUT_DIR"), "/mismatch.rs"));
}

fn main() {
    let _ = shaders::scene::VERT;
}
