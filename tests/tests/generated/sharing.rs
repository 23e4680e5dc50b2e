//! Which structs are one type.

use std::collections::HashSet;

use crate::{is_same_type, validate};

shader_embed::shader! {
    target: "vulkan1.2",

    #[cfg(any())]
    mod absent {
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform Frame { uvec4 size; } frame;
            void main() {}
        },
    }

    mod first {
        comp: glsl! {
            #version 450
            #extension GL_EXT_buffer_reference : require
            struct Light { vec4 color; };
            layout(buffer_reference) buffer Even;
            layout(buffer_reference) buffer Odd { Even next; };
            layout(buffer_reference) buffer Even { Odd next; int value; };
            layout(binding = 0) uniform Frame { uvec4 size; } frame;
            layout(binding = 1) uniform Lights { Light lights[2]; Odd list; } lights;
            layout(binding = 2) uniform Other { float a; } other;
            void main() {}
        },
    }

    mod second {
        derive: { Frame: [Eq, Hash, Debug] },
        comp: glsl! {
            #version 450
            #extension GL_EXT_buffer_reference : require
            struct Light { vec4 color; };
            layout(buffer_reference) buffer Odd;
            layout(buffer_reference) buffer Even { Odd next; int value; };
            layout(buffer_reference) buffer Odd { Even next; };
            layout(push_constant) uniform Frame { uvec4 size; } pushed;
            layout(binding = 7, std430) buffer Everything { Even list; Light lights[]; };
            layout(binding = 2) uniform Other { float b; } other;
            void main() {}
        },
    }

    mod third {
        comp: glsl! {
            #version 450
            #extension GL_EXT_buffer_reference : require
            layout(buffer_reference) buffer Even;
            layout(buffer_reference) buffer Odd { Even next; };
            layout(buffer_reference) buffer Even { Odd next; uint value; };
            layout(binding = 0) uniform Window { uvec4 size; } window;
            layout(binding = 1) uniform List { Odd list; };
            void main() {}
        },
    }
}

shader_embed::shader! {
    mod elsewhere {
        types: { Frame: first::Frame },
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform Frame { uvec4 size; } frame;
            void main() {}
        },
    }
}

#[test]
fn the_modules_are_valid() {
    validate(&[first::COMP, second::COMP, third::COMP, elsewhere::COMP]);
}

#[test]
fn equal_name_members_and_layout_make_one_type() {
    assert!(is_same_type::<first::Light, second::Light>());
    assert!(is_same_type::<first::Frame, second::Frame>());
    assert_eq!(second::Frame::OFFSET, 0);
}

#[test]
fn another_name_or_other_members_make_another() {
    assert!(!is_same_type::<first::Frame, third::Window>());
    assert!(!is_same_type::<first::Other, second::Other>());
}

#[test]
fn references_count_with_all_that_they_reach() {
    assert!(is_same_type::<first::Odd, second::Odd>() && is_same_type::<first::Even, second::Even>());
    assert!(!is_same_type::<first::Odd, third::Odd>());
}

#[test]
fn a_shared_type_has_the_derives_of_every_module() {
    assert_eq!(HashSet::from([first::Frame::new([1; 4]), second::Frame::new([1; 4])]).len(), 1);
}

#[test]
fn two_calls_share_a_type_through_types() {
    assert!(is_same_type::<elsewhere::Frame, first::Frame>());
}

#[test]
fn modules_share_types_inside_a_function() {
    shader_embed::shader! {
        mod a { comp: { source: "#version 450\nlayout(binding = 0) uniform U { int x; };\nvoid main() {}" } }
        mod b { comp: { source: "#version 450\nlayout(binding = 1) uniform U { int x; };\nvoid main() {}" } }
    }
    assert_eq!(a::U::new(1), b::U::new(1));
}
