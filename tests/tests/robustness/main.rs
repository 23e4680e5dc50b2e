//! What holds for every shader under `tests/shaders`: however it is saved, wherever it lies and however it is damaged.

mod damaged;
mod own_bugs;
mod same_bytes;

use shader_core::Shader;
use shader_tests::shader_file::discover;

/// A test's pipeline, unoptimised, with the bytes of its first file.
struct Sample {
    name: String,
    shaders: Vec<Shader>,
    text: String,
}

/// The tests whose first file is UTF-8.
fn samples() -> Vec<Sample> {
    let tests = discover("shaders".as_ref()).into_iter().filter(|test| !test.name.contains('@'));
    let samples = tests.filter_map(|test| {
        let text = std::fs::read_to_string(&test.shaders().first()?.path).ok()?;
        Some(Sample { shaders: test.shaders().to_vec(), name: test.name, text })
    });
    samples.collect()
}

impl Sample {
    /// The pipeline with another text for the first file.
    fn with_text(&self, text: &str) -> Vec<Shader> {
        let mut shaders = self.shaders.clone();
        for shader in shaders.iter_mut().filter(|shader| shader.path == self.shaders[0].path) {
            shader.text = Some(text.into());
        }
        shaders
    }
}
