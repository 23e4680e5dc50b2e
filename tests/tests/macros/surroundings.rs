//! The macros work wherever they stand, and whatever is around them.

macro_rules! with_block {
    ($(#[$attribute:meta])* $visibility:vis mod $name:ident, $($options:tt)*) => {
        shader_embed::shader! {
            $(#[$attribute])*
            $visibility mod $name {
                comp: { source: "#version 450\nlayout(binding = 0) buffer Data { vec2 a; } data;\nvoid main() {}" },
                $($options)*
            }
        }
    };
}

mod nested {
    with_block!(#[doc = "Documented."] pub(super) mod seen_above,);
    with_block!(pub(in crate::surroundings) mod r#type,);
}

#[test]
fn visibility_and_attributes_pass_through() {
    assert_eq!(nested::seen_above::COMP.words(), nested::r#type::COMP.words());
}

#[test]
fn a_module_that_is_configured_away_takes_its_errors_along() {
    shader_embed::shader! {
        #[cfg(false)]
        mod chosen { comp: "no such file.comp" }
        #[cfg(test)]
        mod chosen { comp: { source: "#version 450\nlayout(local_size_x = 3) in;\nvoid main() {}" } }
        #[cfg(false)]
        mod warned { comp: { source: "#version 450\n#warning unseen\nvoid main() {}" } }
    }
    assert_eq!(chosen::WORKGROUP_SIZE, [3, 1, 1]);
}

pub(crate) type Pair = [u32; 2];
pub(crate) type Lane = i32;

#[test]
fn a_library_macro_can_name_its_own_types() {
    macro_rules! library {
        () => {
            with_block!(mod direct, types: { vec2: $crate::surroundings::Pair });
            with_block!(mod inside, types: { vec2: [$crate::surroundings::Lane; 2] });
        };
    }
    library!();
    assert_eq!((direct::Data::default().a, inside::Data::default().a), ([0_u32; 2], [0_i32; 2]));
}

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types)]
mod hostile {
    struct Default;
    struct Option;
    mod core {}
    mod shader_embed {}

    ::shader_embed::shader! {
        pub mod plain { comp: { source: "#version 450\nlayout(binding = 0) buffer Data { vec2 a; };\nvoid main() {}" } }
    }

    pub static WORDS: &[u32] = ::shader_embed::include_shader!(source: "#version 450\nlayout(binding = 0) buffer Data { vec2 a; };\nvoid main() {}", stage: comp);
}

#[test]
fn names_around_the_call_do_not_matter() {
    assert_eq!(hostile::plain::COMP.words(), hostile::WORDS);
    shader_tests::validate(hostile::WORDS, shader_core::Target::Vulkan1_1);
}

#[test]
fn a_generic_function_can_hold_a_shader() {
    fn magic<T: From<u32>>() -> T {
        shader_embed::include_shader!(source: "#version 450\nvoid main() {}", stage: comp)[0].into()
    }
    assert_eq!(magic::<u64>(), 0x0723_0203);
}
