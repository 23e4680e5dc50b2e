mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shared_header.rs"));
}

fn main() {
    let _ = (shaders::a_comp::COMP, shaders::post::b_comp::COMP);
}
