//! Generated code means the same whatever is in scope around it.

mod reexport {
    pub use shader_embed as embed;
}

#[allow(dead_code, unused_macros, non_camel_case_types, non_upper_case_globals)]
#[no_implicit_prelude]
mod hostile {
    pub struct Default;
    pub struct Option;
    pub struct Copy;
    pub mod core {}
    pub mod bytemuck {}
    pub mod shader_embed {}
    pub const WORDS: u8 = 0;
    pub const NAMES: u8 = 0;

    macro_rules! assert {
        () => {};
    }
    macro_rules! stringify {
        () => {};
    }

    super::reexport::embed::shader! {
        pub mod m {
            comp: glsl! {
                #version 450
                layout(constant_id = 0) const int f = 2;
                layout(binding = 0) uniform Field { float copy; mat2 NAMES[2]; } field;
                void main() {}
            },
        }
    }
}

#[test]
fn names_around_the_macro_do_not_reach_into_it() {
    crate::validate(&[hostile::m::COMP]);
    assert_eq!(hostile::m::Field::new(1.0, [[[0.0; 2]; 2]; 2]), hostile::m::Field { copy: 1.0, ..Default::default() });
    assert_eq!(hostile::m::SpecConstants::default().f, 2);
}

#[allow(dead_code, non_upper_case_globals)]
mod with_constants {
    const exposure: u8 = 0;
    const len: u8 = 0;
    const f: u8 = 0;
    const _other: u8 = 0;
    const _state: u8 = 0;

    shader_embed::shader! {
        derive: [Eq, Hash],
        pub mod m {
            comp: { source: "#version 450\nlayout(binding = 0) buffer B { uint exposure, rest[]; };\nvoid main() {}" },
        }
    }
}

#[test]
fn a_derive_lets_no_constant_capture_a_parameter() {
    assert_eq!((with_constants::m::B::new(3).exposure, with_constants::m::B::size_for(2)), (3, 12));
}
