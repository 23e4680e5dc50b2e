mod shaders {
    include!(concat!(env!("OUT_DIR"), "/name_clash.rs"));
}

fn main() {
    let _ = shaders::sky_box_frag::FRAG;
}
