mod shaders {
    include!(concat!(env!("OUT_DIR"), "/nothing.rs"));
}

fn main() {
    let _ = shaders::sky_frag::FRAG;
}
