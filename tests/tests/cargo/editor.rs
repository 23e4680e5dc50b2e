//! The macros in the toolchain's own server for rust-analyzer, where spans have no text, line or file.

use std::io::{BufRead, BufReader, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use serde_json::{Value, json};

use crate::Workspace;

/// The versions of the server's unstable protocol that [`FlatTree`] is written for.
const PROTOCOLS: RangeInclusive<u64> = 5..=6;

const PIPELINES: &str = r##"
    pub mod from_file { comp: "shaders/a.comp" }
    mod inline {
        comp: glsl! {
            #version 450
            #extension GL_EXT_scalar_block_layout : require
            #include "shaders/size.h"
            #define SCALE(x) ((x) * 1.e-3)
            #define COUNT 4
            #if COUNT > 2 && defined(SIZE)
            layout(local_size_x = SIZE) in;
            #endif
            layout(binding = 0, scalar) buffer InlineBlock { float values[COUNT]; } data;
            void main() { data.values[0] += SCALE(-2.f); }
        },
    }
    mod string {
        comp: { source: "#version 450\nlayout(binding = 0) buffer StringBlock { int a; };\nvoid main() {}" },
    }
"##;

#[test]
fn an_editor_gets_the_items_and_only_true_errors() {
    let workspace = Workspace::new("in_editor", 2024);
    workspace.write("src/main.rs", "fn main() {}");
    workspace.write("shaders/size.h", "#define SIZE 8");
    let shader = |block| format!("#version 450\nlayout(binding = 0) buffer {block} {{ int a; }};\nvoid main() {{}}");
    workspace.write("shaders/a.comp", &shader("FileBlock"));
    let Some(mut server) = Server::start(&workspace) else { return };

    let names = server.expand("shader", PIPELINES);
    for name in ["FileBlock", "InlineBlock", "StringBlock", "WORKGROUP_SIZE"] {
        assert!(has(&names, name), "{name} is not in {names:?}");
    }
    assert!(!has(&names, "compile_error") && !has(&names, "shader_warning"));
    assert!(!has(&server.expand("include_shader", "\"shaders/a.comp\""), "compile_error"));

    // The server lives for hours, and must not answer from memory.
    workspace.write("shaders/a.comp", &shader("EditedBlock"));
    assert!(has(&server.expand("shader", PIPELINES), "EditedBlock"));

    let wrong = "mod a { comp: glsl! { #version 450 void main() { missing = 1; } } }";
    assert!(has(&server.expand("shader", wrong), "`missing` is not declared"));

    // Without lines, nothing tells where this directive ends.
    let ambiguous =
        "mod a { frag: glsl! { #version 450 #define IN layout(location = 0) in IN vec2 uv; void main() {} } }";
    assert!(!has(&server.expand("shader", ambiguous), "compile_error"));

    // Each state of half-typed text gets an answer, which is all that `expand` checks.
    for (end, _) in PIPELINES.match_indices([' ', ':', '!', '#']) {
        let typed = &PIPELINES[..end];
        let closed = typed.to_owned() + &"}".repeat(typed.matches('{').count() - typed.matches('}').count());
        if closed.parse::<TokenStream>().is_ok() {
            let texts = server.expand("shader", &closed);
            assert!(!texts.iter().any(|text| text.contains("bug")), "{closed}\n{texts:?}");
        }
    }
}

fn has(texts: &[String], text: &str) -> bool {
    texts.iter().any(|it| it == text)
}

struct Server {
    process: Child,
    answers: BufReader<ChildStdout>,
    library: Value,
    environment: Value,
}

impl Server {
    fn start(workspace: &Workspace) -> Option<Self> {
        let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output().unwrap().stdout;
        let program = Path::new(str::from_utf8(&sysroot).unwrap().trim()).join("libexec/rust-analyzer-proc-macro-srv");
        let mut command = Command::new(program);
        // The server's way to have its caller acknowledge that the protocol is unstable.
        command.env("RUST_ANALYZER_INTERNALS_DO_NOT_USE", "this is unstable");
        let Ok(mut process) = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() else {
            eprintln!("SKIPPED the macros in an editor: this toolchain has no rust-analyzer-proc-macro-srv");
            return None;
        };
        let mut server = Self {
            answers: BufReader::new(process.stdout.take().unwrap()),
            process,
            library: workspace.build().artifact("shader_macros")["filenames"][0].clone(),
            environment: json!([["CARGO_MANIFEST_DIR", workspace.scratch.path().join("my crates/app")]]),
        };
        let version = server.ask(&json!({ "ApiVersionCheck": {} }))["ApiVersionCheck"].as_u64().unwrap();
        if !PROTOCOLS.contains(&version) {
            eprintln!("SKIPPED the macros in an editor: the server has version {version} of its protocol");
            return None;
        }
        Some(server)
    }

    fn ask(&mut self, request: &Value) -> Value {
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\n").as_bytes()).unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("the server answered `{line}` to {request}"))
    }

    /// The words and literals that the macro gives for `input`.
    fn expand(&mut self, name: &str, input: &str) -> Vec<String> {
        let answer = self.ask(&json!({ "ExpandMacro": {
            "lib": self.library,
            "env": self.environment,
            "macro_name": name,
            "macro_body": FlatTree::of(format!("shader_embed; {input}").parse().unwrap()),
            "has_global_spans": { "def_site": 0, "call_site": 0, "mixed_site": 0 },
        }}));
        let texts = answer["ExpandMacro"]["Ok"]["text"].clone();
        serde_json::from_value(texts).unwrap_or_else(|_| panic!("the answer to `{input}` is {answer}"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}

/// Tokens as the server takes them: a table for each kind, whose rows start with the number of a span.
#[derive(Default)]
struct FlatTree {
    groups: Vec<[usize; 5]>,
    literals: Vec<[usize; 4]>,
    marks: Vec<[usize; 3]>,
    words: Vec<[usize; 3]>,
    /// The contents of all groups, each token as its row times 4 plus its table.
    tokens: Vec<usize>,
    texts: Vec<String>,
}

impl FlatTree {
    fn of(stream: TokenStream) -> Value {
        let mut tree = Self::default();
        tree.add(proc_macro2::Group::new(Delimiter::None, stream).into());
        json!({
            "subtree": tree.groups.concat(),
            "literal": tree.literals.concat(),
            "punct": tree.marks.concat(),
            "ident": tree.words.concat(),
            "token_tree": tree.tokens,
            "text": tree.texts,
        })
    }

    fn add(&mut self, token: TokenTree) -> usize {
        const INTEGER: usize = 3;
        const STRING: usize = 5;
        const NO_SUFFIX: usize = u32::MAX as usize;
        match token {
            TokenTree::Group(group) => {
                let kinds = [Delimiter::None, Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket];
                let kind = kinds.iter().position(|kind| *kind == group.delimiter()).unwrap();
                let row = push(&mut self.groups, [0; 5]);
                let inside: Vec<_> = group.stream().into_iter().map(|token| self.add(token)).collect();
                self.groups[row] = [0, 0, kind, self.tokens.len(), self.tokens.len() + inside.len()];
                self.tokens.extend(inside);
                row * 4
            }
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let kind = if text.starts_with('"') { STRING } else { INTEGER };
                let text = push(&mut self.texts, text.trim_matches('"').to_owned());
                push(&mut self.literals, [0, text, kind, NO_SUFFIX]) * 4 + 1
            }
            TokenTree::Punct(mark) => {
                push(&mut self.marks, [0, mark.as_char() as usize, usize::from(mark.spacing() == Spacing::Joint)]) * 4
                    + 2
            }
            TokenTree::Ident(word) => push(&mut self.words, [0, push(&mut self.texts, word.to_string()), 0]) * 4 + 3,
        }
    }
}

/// Gives the position of the new row.
fn push<T>(table: &mut Vec<T>, row: T) -> usize {
    table.push(row);
    table.len() - 1
}
