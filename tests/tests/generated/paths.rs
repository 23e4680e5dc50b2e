//! The caller's paths start where the macro stands.

use std::cmp::PartialOrd as Ordered;

type Lane = i32;

shader_embed::shader! {
    mod owner {
        bindings: { u: dynamic },
        comp: { source: "#version 450\nlayout(binding = 0) uniform U { int x; } u;\nvoid main() {}" },
    }
}

mod inner {
    type Lane = u32;

    shader_embed::shader! {
        pub mod m {
            types: { U.a: super::Lane, U.b: self::Lane, U.c: [super::super::paths::Lane; 2], U.d: std::num::Wrapping<super::Lane>, U.e: self::super::Lane },
            derive: [super::Ordered],
            bindings: { set 0: { from: super::owner } },
            comp: { source: "#version 450\nlayout(binding = 0) uniform U { int a, b; ivec2 c; int d, e; } u;\nvoid main() {}" },
        }
    }
}

#[test]
fn super_and_self_mean_what_they_do_beside_the_macro() {
    let value = inner::m::U::new(-1_i32, 1_u32, [-1_i32; 2], std::num::Wrapping(-1_i32), -1_i32);
    assert!(value < inner::m::U::default());
    assert_eq!(inner::m::LAYOUT.set(0), owner::LAYOUT.set(0));
}
