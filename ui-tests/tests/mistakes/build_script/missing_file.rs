mod shaders {
    include!(concat!(env!("OUT_DIR"), "/missing_file.rs"));
}

fn main() {
    let _ = shaders::scene::VERT;
}
