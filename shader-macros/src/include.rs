//! `include_shader!`: the words of one shader, as an expression.

use proc_macro::{Delimiter, Literal, TokenStream, TokenTree};
use shader_core::embed::{ModulePlan, Project, little_endian};

use crate::host;
use crate::placing::{Pipeline, Reported, Reports};
use crate::report::{Report, code, group};
use crate::syntax::{Parser, Shader, split_crate_path};

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let (embed, input) = split_crate_path(input);
    let project = host::project(&input);
    let (mut parser, mut errors) = (Parser::new(&project), Vec::new());
    let (mut block, words) = match parser.lone_shader(input, &mut errors) {
        Some(shader) if errors.is_empty() => compile(&project, &shader, parser.variables()),
        _ => (Reports { errors, warnings: Vec::new() }.tokens().collect(), Vec::new()),
    };
    // The value has its type on failure too, so the code around it draws no errors of its own.
    let mut arguments = code(&format!("{},", words.len()));
    arguments.extend([TokenTree::from(Literal::byte_string(&little_endian(&words)))]);
    block.extend([embed, code("::__words!"), group(Delimiter::Parenthesis, arguments).into()]);
    group(Delimiter::Brace, block).into()
}

/// The items that track files and report problems, and the words.
fn compile(project: &Project, shader: &Shader, variables: &[String]) -> (TokenStream, Vec<u32>) {
    let plan = match host::plan(shader, &[], "inline shader") {
        Ok(plan) => ModulePlan { shaders: vec![plan], skip_rust: true, ..ModulePlan::default() },
        Err(error) => return (error.to_error(), Vec::new()),
    };
    let all = host::build(project, &[&plan]);
    let mut items = host::tracking(project, &all, variables);
    let Some(built) = all.into_iter().next() else { return (items, Vec::new()) };
    let pipeline = Pipeline { project, shaders: std::slice::from_ref(shader), plan: &plan };
    let mut reports = pipeline.reports(&built.diagnostics, &mut Reported::new());
    reports.errors.extend(built.errors.iter().map(|error| Report::new(shader.place, error.to_string())));
    items.extend(reports.tokens());
    (items, built.pipelines.into_iter().flatten().flat_map(|module| module.words).collect())
}
