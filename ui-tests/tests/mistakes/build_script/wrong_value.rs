mod shaders {
    include!(concat!(env!("OUT_DIR"), "/wrong_value.rs"));
}

fn main() {
    let _ = shaders::scene_vert::VERT;
}
