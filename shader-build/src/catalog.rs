//! From a request to the plan of each module.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use shader_core::Files;
use shader_core::bindings::module_name;
use shader_core::embed::{HEADERS, ModulePlan, Project, Setting, ShaderPlan, conflict, slashed, stack};

use crate::request::{NamedModule, Request};
use crate::sources::Sources;
use crate::{Options, scan};

/// One module to generate.
pub(crate) struct Entry {
    /// What the user calls it: the file's path in its folder, or the name given.
    pub(crate) title: String,
    /// The Rust modules that lead to it, and itself.
    pub(crate) path: Vec<String>,
    pub(crate) plan: ModulePlan,
    /// Whether it comes from `pipeline` or `shader`.
    pub(crate) is_named: bool,
    /// Whether it was made of a file in a folder, though that file also serves `pipeline` or `shader`.
    pub(crate) is_also_named: bool,
}

impl Entry {
    /// Why its options do not go together, if so.
    pub(crate) fn problem(&self) -> Option<String> {
        let variants = self.plan.variants.combinations().err().map(|mistake| mistake.to_string());
        variants.or_else(|| self.plan.shaders.iter().find_map(|shader| Some(conflict(&shader.settings)?.0)))
    }
}

/// The modules of a run, and what is wrong with the request itself.
#[derive(Default)]
pub(crate) struct Catalog {
    pub(crate) entries: Vec<Entry>,
    pub(crate) errors: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

/// A shader file.
struct File {
    /// The compiler's name for it.
    name: PathBuf,
    /// What patterns are matched against: its path in its folder.
    relative: String,
}

pub(crate) struct Planner<'a> {
    pub(crate) request: &'a Request,
    pub(crate) project: &'a Project,
    pub(crate) sources: &'a Sources<'a>,
    /// See [`ModulePlan::words_dir`].
    pub(crate) words_dir: Option<String>,
}

impl Planner<'_> {
    pub(crate) fn catalog(&self) -> Catalog {
        let mut catalog = Catalog { errors: self.mistakes(), ..Catalog::default() };
        if !catalog.errors.is_empty() {
            return catalog;
        }
        let found = self.scan(&mut catalog.errors);
        let find_all = |module: &NamedModule| module.files.iter().map(|file| self.find(file)).collect();
        let named: Vec<Vec<File>> = self.request.modules.iter().map(find_all).collect();

        for file in found.iter().filter(|file| self.is_shader(file)) {
            catalog.entries.push(Entry {
                title: file.relative.clone(),
                path: file.relative.split('/').map(module_name).collect(),
                plan: self.plan(std::slice::from_ref(file), &Options::default()),
                is_named: false,
                is_also_named: named.iter().flatten().any(|other| other.name == file.name),
            });
        }
        for (module, files) in self.request.modules.iter().zip(&named) {
            let path = module.name.replace("::", "/").split('/').map(module_name).collect();
            let plan = self.plan(files, &module.options);
            catalog.entries.push(Entry {
                title: module.name.clone(),
                path,
                plan,
                is_named: true,
                is_also_named: false,
            });
        }
        for (pattern, _) in &self.request.rules {
            if !found.iter().chain(named.iter().flatten()).any(|file| pattern.matches(&file.relative)) {
                let help = "a pattern starts inside the shaders' folder, and `**/` leads into its subfolders";
                catalog.warnings.push(format!("the pattern `{}` matches no file\nhelp: {help}", pattern.text));
            }
        }
        catalog.drop_clashes();
        catalog
    }

    /// What makes it pointless to compile anything.
    fn mistakes(&self) -> Vec<String> {
        let Request { options, rules, modules, dirs, .. } = self.request;
        let levels = rules.iter().map(|(_, options)| options).chain(modules.iter().map(|module| &module.options));
        let settings = [options].into_iter().chain(levels).flat_map(|options| &options.settings);
        let mut mistakes: Vec<_> =
            settings.filter_map(|it| Some(format!("in build.rs: {}", it.check().err()?))).collect();
        mistakes.dedup();
        let empty = modules.iter().filter(|module| module.files.is_empty());
        mistakes.extend(empty.map(|module| format!("in build.rs: the pipeline `{}` has no files", module.name)));
        if dirs.is_empty() && modules.is_empty() {
            mistakes.push("in build.rs: there is nothing to compile\nhelp: call `dir`, `pipeline` or `shader`".into());
        }
        mistakes
    }

    fn scan(&self, errors: &mut Vec<String>) -> Vec<File> {
        let is_excluded = |path: &Path| self.request.excluded.iter().any(|pattern| pattern.matches(&slashed(path)));
        let mut found = Vec::new();
        for dir in &self.request.dirs {
            match scan::files_under(&self.project.crate_dir.join(dir), &is_excluded) {
                Ok(files) => found.extend(
                    files.iter().map(|file| File { name: self.project.name(&dir.join(file)), relative: slashed(file) }),
                ),
                Err(error) => {
                    let shown = self.project.shown(&self.project.name(dir));
                    errors.push(format!("cannot read the folder `{}`: {error}", shown.display()));
                }
            }
        }
        found
    }

    /// The file that `pipeline` or `shader` means by `path`. One that is nowhere is reported in the first folder.
    fn find(&self, path: &Path) -> File {
        let folders: Vec<_> = self.request.dirs.iter().map(|dir| self.project.name(dir)).collect();
        let candidates =
            || folders.iter().map(|dir| dir.join(path)).chain([path.to_owned()]).map(|it| self.project.name(&it));
        let present = candidates().find(|name| self.project.file(name).is_some_and(|file| file.is_file()));
        let name = present.or_else(|| candidates().next()).unwrap_or_default();
        File { relative: slashed(folders.iter().find_map(|dir| name.strip_prefix(dir).ok()).unwrap_or(&name)), name }
    }

    fn is_shader(&self, file: &File) -> bool {
        let has_stage = self.levels(file).flat_map(|options| &options.settings).any(|setting| setting.name == "stage");
        scan::is_shader(&file.name, has_stage, || self.sources.read(&file.name).unwrap_or_default())
    }

    /// The options for a file, outermost first.
    fn levels(&self, file: &File) -> impl Iterator<Item = &Options> {
        let rules = self.request.rules.iter().filter(|(pattern, _)| pattern.matches(&file.relative));
        [&self.request.options].into_iter().chain(rules.map(|(_, options)| options))
    }

    fn plan(&self, files: &[File], own: &Options) -> ModulePlan {
        let mut plan = ModulePlan { words_dir: self.words_dir.clone(), ..ModulePlan::default() };
        plan.generator.words_only = self.request.words_only;
        plan.shaders = files.iter().map(|file| self.shader(file, own)).collect();
        let applies = |pattern: &crate::glob::Glob| files.iter().any(|file| pattern.matches(&file.relative));
        let rules = self.request.rules.iter().filter(|(pattern, _)| applies(pattern)).map(|(_, options)| options);
        for options in [&self.request.options].into_iter().chain(rules).chain([own]) {
            options.settings.iter().for_each(|setting| plan.set(setting));
            plan.variants.extend(&options.variants);
        }
        if plan.reload {
            plan.headers.clone_from(&self.request.headers);
        }
        plan
    }

    fn shader(&self, file: &File, own: &Options) -> ShaderPlan {
        let folder = |path: &Path| Setting::new("include", "", slashed(&self.project.name(path)));
        let resolve = |it: &Setting| if it.name == "include" { folder(it.value.as_ref()) } else { it.clone() };
        // The shaders' folders are searched last, and the headers given as text first.
        let mut levels = vec![self.request.dirs.iter().map(|dir| folder(dir)).collect::<Vec<_>>()];
        levels.extend(self.levels(file).chain([own]).map(|options| options.settings.iter().map(resolve).collect()));
        if !self.request.headers.is_empty() {
            levels.push(vec![Setting::new("include", "", HEADERS)]);
        }
        let settings = stack(&levels.iter().map(Vec::as_slice).collect::<Vec<_>>());
        ShaderPlan { constant: None, path: file.name.clone(), text: None, settings }
    }
}

impl Catalog {
    /// Of entries with one Rust path, keeps the first. A suffix would let one file rename another's module.
    fn drop_clashes(&mut self) {
        let mut titles = BTreeMap::new();
        self.entries.retain(|entry| {
            let Some(first) = titles.get(&entry.path) else {
                return titles.insert(entry.path.clone(), entry.title.clone()).is_none();
            };
            let (second, path) = (&entry.title, entry.path.join("::"));
            let help = "rename one, or `exclude` it and add it under another name with `shader`";
            self.errors.push(format!("`{first}` and `{second}` would both be the module `{path}`\nhelp: {help}"));
            false
        });
    }
}
