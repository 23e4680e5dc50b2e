mod shaders {
    include!(concat!(env!("OUT_DIR"), "/needs_define.rs"));
}

fn main() {
    let _ = shaders::tile_8::COMP;
}
