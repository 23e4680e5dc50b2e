//! The key type and the modules of permutations.

use shader_core::bindings::{self, Axis, Combination, Options, generate_variants};

use crate::toolchain::Crate;
use crate::{compile, to_text};

const FRAG: &str = "
layout(binding = 0) uniform Frame { float time; };
layout(binding = 1) uniform Lights { vec4 lights[LIGHTS]; };
#if SHADOWS
layout(binding = 2) uniform sampler2D shadowMap;
#endif
layout(location = 0) out vec4 color;
void main() { color = lights[LIGHTS - 1] * time; }
";

const AXES: [(&str, [&str; 2]); 2] = [("SHADOWS", ["0", "1"]), ("LIGHTS", ["1", "4"])];

fn text(kept: &[[usize; 2]]) -> String {
    let sources = [("a.vert", "void main() { gl_Position = vec4(1); }"), ("a.frag", FRAG)];
    let compiled: Vec<_> =
        kept.iter().map(|at| compile(&sources, &[0, 1].map(|i| (AXES[i].0, AXES[i].1[at[i]])))).collect();
    let combinations: Vec<_> = std::iter::zip(kept, &compiled)
        .map(|(values, modules)| Combination::new(values.to_vec(), modules.iter().map(bindings::Shader::new).collect()))
        .collect();
    let axes = AXES.map(|(name, values)| Axis::new(name, values.map(str::to_owned).to_vec()));
    to_text(generate_variants(&axes, &combinations, &Options::default()))
}

const ALL: [[usize; 2]; 4] = [[0, 0], [0, 1], [1, 0], [1, 1]];

#[test]
fn a_key_finds_the_shaders_and_equal_words_are_stored_once() {
    let main = "include!(\"shaders.rs\");
        use m::{LightsValue, Variant};
        fn main() {
            const KEY: Variant = Variant::new(true, LightsValue::_4);
            assert_eq!((KEY, KEY.index(), Variant::ALL.len()), (Variant::ShadowsLights4, 3, 4));
            assert_eq!((KEY.shadows(), KEY.lights()), (true, LightsValue::_4));
            assert_eq!(KEY.shaders(), [KEY.vert(), m::shadows_lights_4::FRAG]);
            assert_ne!(KEY.frag().words(), Variant::ShadowsLights1.frag().words());
            assert!(std::ptr::eq(KEY.vert().words(), Variant::NoShadowsLights1.vert().words()));
            assert_eq!([KEY, Variant::NoShadowsLights4].map(|key| key.layout().bindings().count()), [3, 2]);

            let _: m::Frame = m::no_shadows_lights_1::Frame::new(0.0);
            let _: m::shadows_lights_4::Lights = m::no_shadows_lights_4::Lights::new([[0.0; 4]; 4]);
            assert_eq!(size_of::<m::shadows_lights_1::Lights>(), 16);
            print!(\"{}\", m::bindings::SHADOW_MAP.binding);
        }";
    assert_eq!(Crate::new(&text(&ALL), main).run(), "2");
}

#[test]
fn what_differs_is_not_taken_from_the_first_and_what_is_excluded_cannot_be_written() {
    let source = "include!(\"shaders.rs\");
        const _: () = assert!(m::Variant::new(true, m::LightsValue::_4).is_none());
        const _: () = assert!(m::Variant::new(true, m::LightsValue::_1).is_some());";
    let text = text(&ALL[..3]);
    assert_eq!(Crate::new(&text, source).errors(), [""; 0]);
    for (missing, name) in [("m::LAYOUT", "`LAYOUT`"), ("m::Variant::ShadowsLights4", "`ShadowsLights4`")] {
        let errors = Crate::new(&text, &format!("{source} fn f() {{ let _ = {missing}; }}")).errors();
        assert!(errors[0].contains(name), "{errors:?}");
    }
}
