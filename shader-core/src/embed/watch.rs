//! The `watch` function of a module that reloads itself.

use std::fmt::Write;

use super::{ModulePlan, Setting, contract, generator_list, slashed};
use crate::Module;
use crate::bindings::Items;

/// The function, with all that it takes to compile the module again. Without the feature `reload`, the macro
/// `__watcher!` drops that, so no path or source reaches the binary.
pub(super) fn function(
    plan: &ModulePlan,
    _combinations: &[Vec<usize>],
    pipelines: &[Vec<Module>],
    items: &Items,
) -> String {
    let (count, shaders) = (plan.shaders.len(), items.shader_names().join(", "));
    let paths: Vec<_> = plan.shaders.iter().map(|shader| shader.path.as_path()).collect();
    let variant = format!("(&[], {:?})", contract::of(&paths, &pipelines[0]));
    format!(
        "/// Follows the files of this module, and recompiles its shaders (`{shaders}`) when they change.\n\
         #[must_use] pub fn watch() -> __embed::reload::Watcher<{count}> {{ \
         __embed::__watcher!([{shaders}], {}, &{:?}, {variant}) }}",
        sources(plan),
        plan.headers,
    )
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
