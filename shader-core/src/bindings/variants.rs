//! A pipeline compiled under several combinations of defines: a module for each, and the key type `Variant`.

use std::collections::BTreeMap;

use super::contents::Contents;
use super::entries::Entries;
use super::names::{Scope, camel_case, snake_case};
use super::pipeline::Pipeline;
use super::text::{code_span, emit, slice, write_indented};
use super::{Generated, Items, Options, Shader};

/// A define and the values that it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Axis {
    /// The name of the macro.
    pub name: String,
    /// Its values, as written. `false` and `true`, or `0` and `1`, make a `bool`; any others make an enum.
    pub values: Vec<String>,
}

impl Axis {
    /// The define `name` with `values`.
    pub fn new(name: impl Into<String>, values: Vec<String>) -> Self {
        Self { name: name.into(), values }
    }
}

/// A pipeline compiled with one value of each [`Axis`].
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Combination<'a> {
    /// For each axis, the position of its value.
    pub values: Vec<usize>,
    /// The shaders, under the same names in every combination.
    pub shaders: Vec<Shader<'a>>,
}

impl<'a> Combination<'a> {
    /// The `shaders` that `values` gave.
    pub fn new(values: Vec<usize>, shaders: Vec<Shader<'a>>) -> Self {
        Self { values, shaders }
    }
}

/// Generates a module for each of `combinations`, the items on which they agree, and the enum `Variant`.
///
/// `Variant::index` is the position in `combinations`, and `Variant::shaders` has the order of their shaders.
/// [`Items::shader_names`] is empty.
///
/// # Panics
///
/// If a combination does not have a position for each axis, within its values.
#[doc(hidden)]
pub fn generate_variants(axes: &[Axis], combinations: &[Combination<'_>], options: &Options) -> Generated {
    let (mut items, mut entries) = (Items::default(), Entries::new(options));
    // Most defines leave the interface as it is, so combinations share pipelines.
    let mut pipelines: Vec<(&Combination<'_>, Pipeline<'_>)> = Vec::new();
    let mut pipeline_of = Vec::new();
    for combination in combinations {
        let known = pipelines.iter().position(|(first, _)| have_one_interface(first, combination));
        pipeline_of.push(known.unwrap_or(pipelines.len()));
        if known.is_none() {
            let errors_before = entries.errors.len();
            pipelines.push((combination, Pipeline::new(&combination.shaders, options, &mut items, &mut entries)));
            for error in &mut entries.errors[errors_before..] {
                error.help.get_or_insert_with(|| format!("this is so with {}", defines(axes, combination)));
            }
        }
    }
    let pipelines: Vec<_> = pipelines.into_iter().map(|(_, pipeline)| pipeline).collect();
    let common = Contents::common(&pipelines.iter().map(|pipeline| &pipeline.interface).collect::<Vec<_>>());
    // Even a name on which they disagree is taken, or it would stand at the top for something else.
    let key = Key::new(axes, combinations, pipelines.iter().flat_map(|pipeline| pipeline.interface.names()));
    items.text = common.to_text();
    key.write(&mut items.text, &pipelines);
    write_modules(&mut items.text, &key, &pipelines, &pipeline_of);
    Generated::new(items, entries, options)
}

fn have_one_interface(a: &Combination<'_>, b: &Combination<'_>) -> bool {
    let is_same = |(a, b): (&Shader<'_>, &Shader<'_>)| a.name == b.name && a.module.interface == b.module.interface;
    a.shaders.len() == b.shaders.len() && a.shaders.iter().zip(&b.shaders).all(is_same)
}

fn defines(axes: &[Axis], combination: &Combination<'_>) -> String {
    let defines = axes.iter().zip(&combination.values).map(|(axis, &at)| format!("{}={}", axis.name, axis.values[at]));
    code_span(&defines.collect::<Vec<_>>().join(" "))
}

fn write_modules(out: &mut String, key: &Key<'_>, pipelines: &[Pipeline<'_>], pipeline_of: &[usize]) {
    let (mut stored, mut storage) = (BTreeMap::new(), String::new());
    for ((combination, (_, name)), &pipeline) in key.combinations.iter().zip(&key.names).zip(pipeline_of) {
        let constants = pipelines[pipeline].shader_constants(|at| {
            let (shader, next) = (&combination.shaders[at], stored.len());
            let number = *stored.entry(&shader.module.words).or_insert(next);
            if number == next {
                emit!(storage, "const __WORDS_{number}: &[u32] = {};", shader.words_expression());
            }
            format!("super::__WORDS_{number}")
        });
        emit!(*out, "\n/// The pipeline with {}.\npub mod {name} {{", defines(key.axes, combination));
        emit!(*out, "    use super::__embed;\n    pub use super::__interface_{pipeline}::*;");
        write_indented(out, &constants, 1);
        out.push_str("}\n");
    }
    for (number, pipeline) in pipelines.iter().enumerate() {
        emit!(*out, "\nmod __interface_{number} {{\n    use super::{{__embed, __types}};");
        write_indented(out, &pipeline.interface.to_text(), 1);
        out.push_str("}\n");
    }
    out.extend(["\n", &storage]);
}

/// The enum with a variant for each combination, so that an excluded one cannot be written.
struct Key<'a> {
    name: String,
    axes: &'a [Axis],
    types: Vec<AxisType>,
    combinations: &'a [Combination<'a>],
    /// For each combination, the name of its variant and of its module.
    names: Vec<(String, String)>,
}

struct AxisType {
    /// `bool` or the name of an enum.
    name: String,
    /// For each value, its Rust expression and its words in the name of a combination.
    values: Vec<(String, String)>,
}

impl AxisType {
    fn new(axis: &Axis, types: &mut Scope) -> Self {
        let (name, mut variants) = (snake_case(&axis.name), Scope::default());
        let mut sorted: Vec<&str> = axis.values.iter().map(String::as_str).collect();
        sorted.sort_unstable();
        if matches!(sorted[..], ["0", "1"] | ["false", "true"]) {
            let value = |value: &String| match value.as_str() {
                "1" | "true" => ("true".to_owned(), name.clone()),
                _ => ("false".to_owned(), format!("no_{name}")),
            };
            return Self { name: "bool".to_owned(), values: axis.values.iter().map(value).collect() };
        }
        let ty = claim_type(types, &camel_case(&axis.name), "Value");
        let value = |value: &String| {
            let words = value.trim().strip_prefix('-').map_or(value.clone(), |rest| format!("minus {rest}"));
            (format!("{ty}::{}", variants.claim(&camel_case(&words))), format!("{name}_{}", snake_case(&words)))
        };
        Self { values: axis.values.iter().map(value).collect(), name: ty }
    }

    fn write(&self, out: &mut String, axis: &Axis) {
        if self.name != "bool" {
            emit!(*out, "\n/// The values of {}.\n{DERIVES}\npub enum {} {{", code_span(&axis.name), self.name);
            for (value, (path, _)) in axis.values.iter().zip(&self.values) {
                emit!(*out, "    /// {}\n    {},", code_span(value), &path[self.name.len() + "::".len()..]);
            }
            out.push_str("}\n");
        }
    }
}

const DERIVES: &str = "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]";

/// A struct of the shader keeps its name.
fn claim_type(types: &mut Scope, name: &str, suffix: &str) -> String {
    if types.has(name) { types.claim(&format!("{name}{suffix}")) } else { types.claim(name) }
}

impl<'a> Key<'a> {
    fn new(axes: &'a [Axis], combinations: &'a [Combination<'a>], taken: impl Iterator<Item = &'a str>) -> Self {
        let mut taken = Scope::of(taken.chain(["bindings", "constants", "inputs", "outputs", "push_constants"]));
        let name = claim_type(&mut taken, "Variant", "Key");
        let types: Vec<_> = axes.iter().map(|axis| AxisType::new(axis, &mut taken)).collect();
        let mut variants = Scope::of(["ALL"]);
        let names = combinations.iter().map(|combination| {
            let words: Vec<_> = types.iter().zip(&combination.values).map(|(ty, &at)| &*ty.values[at].1).collect();
            (variants.claim(&camel_case(&words.join("_"))), taken.claim(&words.join("_")))
        });
        Self { names: names.collect(), name, axes, types, combinations }
    }

    fn write(&self, out: &mut String, pipelines: &[Pipeline<'_>]) {
        self.types.iter().zip(self.axes).for_each(|(ty, axis)| ty.write(out, axis));
        emit!(
            *out,
            "\n/// One of the combinations of defines that were compiled.\n{DERIVES}\npub enum {} {{",
            self.name
        );
        for (combination, (variant, _)) in self.combinations.iter().zip(&self.names) {
            emit!(*out, "    /// {}\n    {variant},", defines(self.axes, combination));
        }
        // `watch` needs a name for it that no struct of a shader can take.
        emit!(*out, "}}\n\n#[doc(hidden)]\npub use {0} as __Variant;\n\nimpl {0} {{", self.name);
        let all = slice(self.names.iter().map(|(variant, _)| format!("Self::{variant}")));
        let mut items = format!("/// Every combination.\npub const ALL: &'static [Self] = {all};\n");
        emit!(
            items,
            "\n/// Its position in [`ALL`](Self::ALL).\npub const fn index(self) -> usize {{\n    self as usize\n}}"
        );
        let mut methods = Scope::of(["new", "index", "shaders"]);
        self.write_lookups(&mut items, pipelines, &mut methods);
        let getters: Vec<_> = self.axes.iter().map(|axis| methods.claim(&snake_case(&axis.name))).collect();
        self.write_constructor(&mut items, &getters);
        for (at, (ty, getter)) in self.types.iter().zip(&getters).enumerate() {
            let summary = format!("The value of {}.", code_span(&self.axes[at].name));
            self.write_method(&mut items, (&summary, getter, &ty.name), |_, values| ty.values[values[at]].0.clone());
        }
        write_indented(out, &items, 1);
        out.push_str("}\n");
    }

    /// Methods for the constants that every combination has.
    fn write_lookups(&self, out: &mut String, pipelines: &[Pipeline<'_>], methods: &mut Scope) {
        let labels: Vec<_> = pipelines.iter().take(1).flat_map(|first| &first.shaders).map(|it| &*it.label).collect();
        let everywhere = |label| pipelines.iter().all(|it| it.shaders.iter().any(|shader| shader.label == label));
        let labels: Vec<_> = labels.into_iter().filter(|&label| everywhere(label)).collect();
        self.write_method(
            out,
            ("Its shaders, in the order of the stage keys.", "shaders", "&'static [__embed::Shader]"),
            |module, _| {
                format!("&[{}]", labels.iter().map(|label| format!("{module}::{label}")).collect::<Vec<_>>().join(", "))
            },
        );
        let others = [
            ("LAYOUT", "__embed::Layout"),
            ("VERTEX_BUFFERS", "&'static [__embed::VertexBuffer]"),
            ("WORKGROUP_SIZE", "[u32; 3]"),
        ];
        let others =
            others.into_iter().filter(|row| pipelines.iter().all(|it| it.interface.names().any(|it| it == row.0)));
        for (constant, ty) in labels.iter().map(|&label| (label, "__embed::Shader")).chain(others) {
            let method = methods.claim(&snake_case(constant.trim_start_matches("r#")));
            self.write_method(out, (&format!("Its `{constant}`."), &method, ty), |module, _| {
                format!("{module}::{constant}")
            });
        }
    }

    /// `value` gives the result for the combination with a module's name and the positions of values.
    fn write_method(
        &self,
        out: &mut String,
        (summary, name, ty): (&str, &str, &str),
        value: impl Fn(&str, &[usize]) -> String,
    ) {
        emit!(*out, "\n/// {summary}\npub const fn {name}(self) -> {ty} {{\n    match self {{");
        for (combination, (variant, module)) in self.combinations.iter().zip(&self.names) {
            emit!(*out, "        Self::{variant} => {},", value(module, &combination.values));
        }
        out.push_str("    }\n}\n");
    }

    fn write_constructor(&self, out: &mut String, parameters: &[String]) {
        let product = self.axes.iter().fold(1_usize, |product, axis| product.saturating_mul(axis.values.len()));
        let (summary, ty, wrapper) = match product == self.combinations.len() {
            true => ("", "Self", ""),
            false => (", unless it is excluded", "::core::option::Option<Self>", "::core::option::Option::"),
        };
        let typed: Vec<_> =
            parameters.iter().zip(&self.types).map(|(name, ty)| format!("{name}: {}", ty.name)).collect();
        emit!(*out, "\n/// The combination of these values{summary}.");
        emit!(*out, "pub const fn new({}) -> {ty} {{", typed.join(", "));
        emit!(*out, "    match ({}) {{", parameters.iter().map(|name| format!("{name},")).collect::<String>());
        for (combination, (variant, _)) in self.combinations.iter().zip(&self.names) {
            let values = self.types.iter().zip(&combination.values).map(|(ty, &at)| format!("{},", ty.values[at].0));
            let found =
                if wrapper.is_empty() { format!("Self::{variant}") } else { format!("{wrapper}Some(Self::{variant})") };
            emit!(*out, "        ({}) => {found},", values.collect::<String>());
        }
        if !wrapper.is_empty() {
            emit!(*out, "        _ => {wrapper}None,");
        }
        out.push_str("    }\n}\n");
    }
}
