//! `shader!`: a Rust module for each pipeline.

use proc_macro::{Delimiter, TokenStream, TokenTree};
use shader_core::bindings::{self, Rust};
use shader_core::embed::{Built, ModulePlan, Project, generator_list};

use crate::host;
use crate::placing::{Pipeline, Reported, Reports};
use crate::report::{Place, Report, code, group};
use crate::syntax::{Attribute, Level, Module, Parser, split_crate_path};

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let (embed, input) = split_crate_path(input);
    let project = host::project(&input);
    let mut parser = Parser::new(&project);
    let call = parser.call(input);
    let mut output: TokenStream = call.errors.iter().map(Report::to_error).collect();

    let mut units = Vec::new();
    for module in &call.modules {
        match Unit::new(module, &call.options) {
            Ok(unit) if call.errors.is_empty() && module.errors.is_empty() => units.push(unit),
            result => {
                // rustc shows equal errors once, however many modules hold them.
                let errors = call.errors.iter().chain(&module.errors).cloned().chain(result.err()).collect();
                output.extend(failed_module(module, &Reports { errors, warnings: Vec::new() }));
            }
        }
    }
    let all = host::build(&project, &units.iter().map(|unit| &unit.plan).collect::<Vec<_>>());
    output.extend(host::tracking(&project, &all, parser.variables()));
    if units.len() == call.modules.len() {
        output.extend(unmatched_everywhere(&units, &all).map(|error| error.to_error()));
    }

    let (mut generated, mut reported) = (Vec::new(), Reported::new());
    for (unit, built) in units.iter().zip(all) {
        let reports = unit.reports(&project, &built, &mut reported);
        let Some(items) = built.items else {
            output.extend(failed_module(unit.module, &reports));
            continue;
        };
        for report in reports.tokens() {
            let conditions = unit.module.attributes.iter().filter_map(Attribute::condition);
            output.extend(conditions.map(|predicate| code(&format!("#[cfg({predicate})]"))).chain([report]));
        }
        // Our text is read as edition 2024, where a name such as `gen` is a keyword.
        let name = format!("r#{}", unit.module.name.to_string().trim_start_matches("r#"));
        let mut module = bindings::Module::new(name, items);
        module.visibility = unit.module.visibility.to_string();
        module.attributes = unit.module.attributes.iter().map(|attribute| attribute.tokens().to_string()).collect();
        module.extra = built.extra;
        generated.push(module);
    }
    if !generated.is_empty() {
        output.extend(enclose(&Rust::new(&generated), embed, &parser.crates));
    }
    output
}

/// A module that is ready to compile.
struct Unit<'a> {
    module: &'a Module,
    /// The options that apply to it: those of the call, its own, and those of each shader.
    levels: Vec<&'a Level>,
    plan: ModulePlan,
}

impl<'a> Unit<'a> {
    fn new(module: &'a Module, outer: &'a Level) -> Result<Self, Report> {
        let mut levels = vec![outer, &module.options];
        let title = |shader: &crate::syntax::Shader| format!("{}::{}", module.name, shader.constant());
        let shaders = module.shaders.iter().map(|shader| host::plan(shader, &levels, &title(shader)));
        let mut plan = ModulePlan { shaders: shaders.collect::<Result<_, _>>()?, ..ModulePlan::default() };
        levels.extend(module.shaders.iter().map(|shader| &shader.options));
        for level in &levels {
            level.settings.iter().for_each(|setting| plan.set(setting));
            plan.variants.extend(&level.variants);
        }
        if let Some(option) = levels.iter().rev().find_map(|level| level.find("variants"))
            && module.errors.is_empty()
        {
            plan.variants.combinations().map_err(|mistake| Report::new(option.span(), mistake.to_string()))?;
        }
        Ok(Self { module, levels, plan })
    }

    fn reports(&self, project: &Project, built: &Built, reported: &mut Reported) -> Reports {
        let pipeline = Pipeline { project, shaders: &self.module.shaders, plan: &self.plan };
        let mut reports = pipeline.reports(&built.diagnostics, reported);
        let unmatched_here = built.unmatched.iter().filter(|error| !self.is_from_call(error));
        reports.errors.extend(built.errors.iter().chain(unmatched_here).map(|error| self.report(error)));
        reports
    }

    fn report(&self, error: &bindings::Error) -> Report {
        let place = self.origin(error).map_or_else(|| self.module.name.span().into(), |(_, place)| place);
        Report::new(place, error.to_string())
    }

    /// Whether `error` is about an option that the other modules have too.
    fn is_from_call(&self, error: &bindings::Error) -> bool {
        self.origin(error).is_some_and(|(level, _)| level == 0)
    }

    /// The level and the place of the entry that `error` is about.
    fn origin(&self, error: &bindings::Error) -> Option<(usize, Place)> {
        let (list, position) = error.entry?;
        let mut entries = self.levels.iter().enumerate().flat_map(|(index, level)| {
            let settings = level.settings.iter().zip(&level.places);
            settings
                .filter(|(setting, _)| generator_list(setting.name) == Some(list))
                .map(move |(_, &place)| (index, place))
        });
        entries.nth(position)
    }
}

/// The entries of the call's own options that name nothing in any of its modules.
fn unmatched_everywhere<'a>(units: &'a [Unit], all: &'a [Built]) -> impl Iterator<Item = Report> + 'a {
    units.iter().zip(all).take(1).flat_map(move |(unit, first)| {
        let is_everywhere = |error: &&bindings::Error| {
            unit.is_from_call(error) && all.iter().all(|built| built.unmatched.iter().any(|it| it.entry == error.entry))
        };
        first.unmatched.iter().filter(is_everywhere).map(move |error| {
            // Any of the modules may be the one with a near name to suggest.
            let mut alike = all.iter().flat_map(|built| &built.unmatched).filter(|it| it.entry == error.entry);
            unit.report(alike.find(|it| it.help.is_some()).unwrap_or(error))
        })
    })
}

/// A module that holds only its errors: rustc says nothing of the names that are missing from such a module.
fn failed_module(module: &Module, reports: &Reports) -> TokenStream {
    let mut tokens: TokenStream = module.attributes.iter().map(Attribute::tokens).collect();
    tokens.extend([module.visibility.clone(), code("mod")]);
    tokens.extend([module.name.clone().into(), group(Delimiter::Brace, reports.tokens().collect())]);
    tokens
}

/// The generated modules, with the paths that only tokens can hold.
fn enclose(rust: &Rust, embed: TokenStream, user_crates: &[TokenTree]) -> TokenStream {
    let mut body = import_crate(embed, "__embed");
    for (index, path) in user_crates.iter().enumerate() {
        body.extend([import_crate(path.clone().into(), &format!("__crate_{index}"))]);
    }
    body.extend([code(&rust.body)]);
    let heading = code(&format!("{} mod {}", rust.attributes, rust.name));
    [heading, group(Delimiter::Brace, body).into(), code(&rust.exports)].into_iter().collect()
}

/// Older compilers refuse the plain `use $crate as name`.
fn import_crate(path: TokenStream, name: &str) -> TokenStream {
    [code("use"), path, code(&format!("::{{self as {name}}};"))].into_iter().collect()
}
