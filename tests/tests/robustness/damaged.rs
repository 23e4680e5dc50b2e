//! Half-typed and mistyped shaders give an error or a valid module.

use shader_core::{Compiler, Shader};
use shader_tests::oracle::validation_error;
use shader_tests::{LEVELS, Rng, edit_tokens, has_inline_spirv, read_file};

use crate::samples;

/// Shaders with much of each language's grammar in little text.
const TYPED: [&str; 2] = ["robustness/typed.frag", "robustness/typed.hlsl"];
const EDITS: usize = 1500;

/// Whether the pipeline compiles. Panics on a bug of ours.
fn check(shaders: &[Shader]) -> bool {
    let text = shaders[0].text.as_deref().unwrap_or_default();
    let outcome = Compiler::new().compile(shaders, &read_file);
    assert!(outcome.value.is_some() || !outcome.diagnostics.is_empty(), "no error for\n{text}");
    for diagnostic in &outcome.diagnostics {
        assert!(!diagnostic.message.starts_with("internal compiler error"), "{diagnostic}\n{text}");
    }
    if !has_inline_spirv(text) {
        for (module, shader) in outcome.value.iter().flatten().zip(shaders) {
            let error = validation_error(&module.words, shader.options.target);
            assert!(error.is_none(), "{}\nwith {:?}\n{text}", error.unwrap_or_default(), shader.options.optimize);
        }
    }
    outcome.value.is_some()
}

#[test]
fn every_prefix_of_a_shader() {
    let samples = samples();
    for name in TYPED {
        let sample = samples.iter().find(|sample| sample.name == name).expect("the shader");
        let ends = sample.text.char_indices().map(|(end, _)| end);
        ends.for_each(|end| _ = check(&sample.with_text(&sample.text[..end])));
        assert!(check(&sample.with_text(&sample.text)));
    }
}

#[test]
fn random_prefixes_of_each_shader() {
    let mut rng = Rng::new(1);
    for sample in samples() {
        let ends: Vec<usize> = sample.text.char_indices().map(|(end, _)| end).collect();
        for _ in 0..3 {
            check(&sample.with_text(&sample.text[..*rng.pick(&ends)]));
        }
    }
}

#[test]
fn random_edits_of_tokens() {
    let (samples, mut rng, mut accepted) = (samples(), Rng::new(2), 0);
    for _ in 0..EDITS {
        let sample = rng.pick(&samples);
        let mut shaders = sample.with_text(&edit_tokens(&sample.text, &mut rng));
        let level = *rng.pick(&LEVELS);
        shaders.iter_mut().for_each(|shader| shader.options.optimize = level);
        accepted += usize::from(check(&shaders));
    }
    assert!(accepted > EDITS / 20, "only {accepted} edited shaders got as far as a module");
}
