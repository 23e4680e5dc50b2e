//! The `watch` function of a module that reloads itself.

use std::fmt::Write;

use super::{ModulePlan, Setting, contract, generator_list, slashed};
use crate::Module;
use crate::bindings::Items;

/// The function, with all that it takes to compile the module again. Without the feature `reload`, the macro
/// `__watcher!` drops that, so no path or source reaches the binary.
pub(super) fn function(
    plan: &ModulePlan,
    combinations: &[Vec<usize>],
    pipelines: &[Vec<Module>],
    items: &Items,
) -> String {
    let paths: Vec<_> = plan.shaders.iter().map(|shader| shader.path.as_path()).collect();
    let contracts: Vec<_> = pipelines.iter().map(|modules| contract::of(&paths, modules)).collect();
    let (parameter, shaders, variant) = if plan.variants.axes.is_empty() {
        ("", format!("[{}]", items.shader_names().join(", ")), format!("(&[], {:?})", contracts.concat()))
    } else {
        let shaders = "::core::array::from_fn(|index| variant.shaders()[index])";
        ("variant: __Variant", shaders.to_owned(), choose_variant(plan, combinations, &contracts))
    };
    format!(
        "/// Follows the files of this module, and recompiles its shaders when they change.\n\
         #[must_use] pub fn watch({parameter}) -> __embed::reload::Watcher<{}> {{ \
         __embed::__watcher!({shaders}, {}, &{:?}, {variant}) }}",
        plan.shaders.len(),
        sources(plan),
        plan.headers,
    )
}

/// An expression for the defines and the contract of `variant`. Most variants share a contract, which is written once.
fn choose_variant(plan: &ModulePlan, combinations: &[Vec<usize>], contracts: &[String]) -> String {
    let mut distinct: Vec<_> = contracts.iter().collect();
    distinct.sort_unstable();
    distinct.dedup();
    let mut text = format!("{{ let contracts = {distinct:?}; match variant.index() {{ ");
    for (index, (combination, contract)) in combinations.iter().zip(contracts).enumerate() {
        let pattern = if index + 1 == combinations.len() { "_".to_owned() } else { index.to_string() };
        let (defines, at) =
            (settings(&plan.variants.defines(combination)), distinct.partition_point(|it| *it < contract));
        let _ = write!(text, "{pattern} => ({defines}, contracts[{at}]), ");
    }
    text + "} }"
}

fn sources(plan: &ModulePlan) -> String {
    let mut text = "&[".to_owned();
    for shader in &plan.shaders {
        let source = shader.text.as_ref().map_or("None".into(), |text| format!("Some({text:?})"));
        let (path, settings) = (slashed(&shader.path), settings(&shader.settings));
        let _ = write!(text, "({path:?}, ::core::option::Option::{source}, {settings}), ");
    }
    text + "]"
}

fn settings(settings: &[Setting]) -> String {
    let for_compiler = settings.iter().filter(|setting| generator_list(setting.name).is_none());
    format!("&{:?}", for_compiler.map(|it| (it.name, &it.key, &it.value)).collect::<Vec<_>>())
}
