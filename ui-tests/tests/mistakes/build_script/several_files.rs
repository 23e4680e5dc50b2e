mod shaders {
    include!(concat!(env!("OUT_DIR"), "/several_files.rs"));
}

fn main() {
    let _: [u32; 3] = shaders::fine_comp::WORKGROUP_SIZE;
    let _ = (shaders::post::blur_comp::COMP, shaders::sky_frag::FRAG, shaders::noisy_frag::FRAG);
}
