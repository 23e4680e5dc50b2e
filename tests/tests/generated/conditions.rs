//! A module that `cfg` removes takes along all that only it asked for.

use std::collections::HashSet;

use crate::is_same_type;

shader_embed::shader! {
    #[cfg(any())]
    mod absent {
        types: { Own.v: missing::Vector },
        derive: [missing::Derived, missing::PartialOrd, Hash],
        bindings: { set 1: { from: missing } },
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform Common { float x; };
            layout(binding = 1) uniform Own { vec4 v; };
            void main() {}
        },
    }

    #[cfg_attr(all(), doc = "a \" ), cfg(all()", doc = r#"b " ("#, cfg_attr(test, cfg(any())))]
    mod present {
        derive: [missing::Derived],
        comp: { source: "#version 450\n#warning unseen\nlayout(binding = 0) uniform Common { float x; };\nvoid main() {}" },
    }

    #[cfg_attr(any(), cfg(any()))]
    mod present {
        derive: { Common: [PartialOrd], Key: [Eq, Hash] },
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform Common { float x; };
            layout(binding = 1) uniform Key { uint id; };
            void main() {}
        },
    }

    mod always {
        comp: { source: "#version 450\nlayout(binding = 0) uniform Common { float x; };\nvoid main() {}" },
    }
}

#[test]
fn shared_types_have_what_the_remaining_modules_ask_for() {
    assert!(is_same_type::<present::Common, always::Common>());
    assert!(always::Common::new(1.0) < always::Common::new(2.0));
    assert_eq!(HashSet::from([present::Key::new(1); 2]).len(), 1);
}
