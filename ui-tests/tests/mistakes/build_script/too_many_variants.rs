mod shaders {
    include!(concat!(env!("OUT_DIR"), "/too_many_variants.rs"));
}

fn main() {
    let _ = shaders::scene_vert::VERT;
}
