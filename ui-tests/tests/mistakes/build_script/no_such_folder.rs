mod shaders {
    include!(concat!(env!("OUT_DIR"), "/no_such_folder.rs"));
}

fn main() {
    let _ = shaders::sky_frag::FRAG;
}
