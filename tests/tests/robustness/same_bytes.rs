//! The module depends on the shader alone.

use std::path::Path;

use shader_core::{Compiler, DebugInfo, Files, Optimize, Options, Shader};
use shader_tests::{Scratch, compile, read_file};

use crate::samples;

fn words(compiler: &mut Compiler, shaders: &[Shader], files: &dyn Files) -> Option<Vec<Vec<u32>>> {
    Some(compiler.compile(shaders, files).value?.into_iter().map(|module| module.words).collect())
}

#[test]
fn whatever_the_thread_and_whatever_was_compiled_before() {
    let mut samples = samples();
    for sample in samples.iter_mut().step_by(2) {
        sample.shaders.iter_mut().for_each(|shader| shader.options.optimize = Optimize::Performance);
    }
    let (fresh, mut reused) = std::thread::scope(|scope| {
        let backwards = scope.spawn(|| {
            let mut compiler = Compiler::new();
            samples.iter().rev().map(|sample| words(&mut compiler, &sample.shaders, &read_file)).collect::<Vec<_>>()
        });
        let fresh: Vec<_> = samples.iter().map(|it| words(&mut Compiler::new(), &it.shaders, &read_file)).collect();
        (fresh, backwards.join().unwrap())
    });
    reused.reverse();
    assert!(fresh.iter().any(Option::is_some));
    for ((sample, fresh), reused) in samples.iter().zip(fresh).zip(reused) {
        assert!(fresh == reused, "{}", sample.name);
    }
}

type Save = fn(&str) -> Vec<u8>;

/// The ways in which editors save a text.
const SAVED: [(&str, Save); 11] = [
    ("a byte order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 LE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16 BE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no last line end", |text| text.trim_end().into()),
    ("comments before `#version`", |text| format!("// A licence\n\n/* of two\nlines */ {text}").into()),
    ("Latin-1", |text| [b"/* caf\xe9 */ ", text.as_bytes()].concat()),
    ("Shift-JIS that ends like a backslash", |text| {
        let (first, rest) = text.split_once('\n').unwrap();
        [first.as_bytes(), b" // \x89\xc2\x94\x5c\n", rest.as_bytes()].concat()
    }),
    ("form feeds and tabs", |text| text.replace("\n\n", "\n\x0c\n").replace("    ", "\t").into()),
    ("blanks after a backslash", |text| text.replace("\\\n", "\\ \t\n").into()),
];

#[test]
fn however_the_files_are_saved() {
    let with_headers = samples().into_iter().filter(|sample| sample.text.contains("#include"));
    let mut compared = 0;
    for sample in with_headers.filter(|sample| sample.name.starts_with("robustness/")) {
        let clean = words(&mut Compiler::new(), &sample.shaders, &read_file).expect("a module");
        for (way, save) in SAVED {
            let files = |path: &Path| std::fs::read_to_string(path).map(|text| save(&text));
            let saved = words(&mut Compiler::new(), &sample.shaders, &files);
            assert!(saved.as_ref() == Some(&clean), "{} with {way}", sample.name);
            compared += 1;
        }
    }
    assert!(compared >= 2 * SAVED.len());
}

#[test]
fn whatever_the_letter_case_of_the_extension() {
    for (name, text) in [("a.frag", "#version 450\nvoid main() {}"), ("a.frag.hlsl", "void main(float2 uv : UV) {}")] {
        let [lower, upper] = [name.into(), name.to_uppercase()].map(|name| compile(&name, text, Options::default()));
        assert_eq!(lower.words, upper.words, "{name}");
    }
}

#[test]
fn whatever_the_folder_and_the_spelling_of_an_include() {
    let spellings = ["lib/d\u{e9}j\u{e0} vu.h", "lib\\d\u{e9}j\u{e0} vu.h", "./lib/../lib/d\u{e9}j\u{e0} vu.h"];
    let shaders =
        [("é b.comp", "#version 450\n", "void main()"), ("é b.hlsl", "", "[numthreads(1, 1, 1)] void main()")];
    for (name, version, head) in shaders {
        let compile = |spelling: &str, debug: DebugInfo| {
            let scratch = Scratch::new("a folder");
            scratch.write(spellings[0], "float twice(float x) { return x + x; }");
            let path = scratch.write(name, format!("{version}#include \"{spelling}\"\n{head} {{ twice(1.0); }}"));
            let mut options = Options::default();
            options.debug = debug;
            words(&mut Compiler::new(), &[Shader::from_file(path, options)], &read_file).expect("a module")
        };
        let modules = spellings.map(|spelling| compile(spelling, DebugInfo::Names));
        assert!(modules.iter().all(|module| *module == modules[0]), "{name}");
        assert!(compile(spellings[0], DebugInfo::Source) == compile(spellings[0], DebugInfo::Source), "{name}");
    }
}
