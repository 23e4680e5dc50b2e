//! The `bindings` option: what a descriptor set layout holds that shaders cannot say.

use std::collections::BTreeMap;

use super::{Declared, Set, Slot};
use crate::Stage;
use crate::bindings::OptionName;
use crate::bindings::embedded::stage_flag;
use crate::bindings::entries::{Entries, Entry, list_items, settings, suggestion};
use crate::bindings::names::screaming_case;
use crate::reflect::{DescriptorKind, Length};

const UPDATE_AFTER_BIND: u32 = 0x1;
const VARIABLE_COUNT: u32 = 0x8;

/// The bits of `VkDescriptorBindingFlags`.
const FLAGS: [(&str, u32); 4] = [
    ("update_after_bind", UPDATE_AFTER_BIND),
    ("update_unused_while_pending", 0x2),
    ("partially_bound", 0x4),
    ("variable_count", VARIABLE_COUNT),
];

#[derive(Default)]
pub(super) struct SetSettings<'a> {
    /// The entry that makes it a set of push descriptors.
    pub(super) push_descriptor: Option<Entry<'a>>,
    /// The path of the module whose set of this number it is.
    pub(super) from: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct SlotSettings<'a> {
    pub(super) dynamic: bool,
    pub(super) count: Option<u32>,
    pub(super) flags: u32,
    /// Besides those that declare it.
    pub(super) stages: u32,
    /// The last entry about it, to blame.
    entry: Option<Entry<'a>>,
}

pub(super) fn apply<'a, 'o: 'a>(sets: &mut BTreeMap<u32, Set<'a>>, entries: &mut Entries<'o>) {
    if entries.is_empty(OptionName::Bindings) {
        return;
    }
    // A shared set belongs in the layout even if these shaders declare nothing in it.
    for (number, entry) in entries.matching(OptionName::Bindings, |key| key.strip_prefix("set")?.parse().ok()) {
        if settings(entry.value).any(|(name, _)| name == "from") {
            sets.entry(number).or_default();
        }
    }
    let mut pushed = None;
    for (number, set) in sets {
        if let Some(entry) = entries.find(OptionName::Bindings, &[format!("set{number}")]) {
            settings(entry.value).for_each(|setting| set.apply(setting, entry, entries));
        }
        for slot in set.slots.values_mut() {
            // Resources that share a descriptor may each have an entry, or all match one.
            let mut applied = Vec::new();
            for declared in slot.served.clone() {
                if let Some(entry) = entry_for(declared, entries).filter(|entry| !applied.contains(&entry.value)) {
                    applied.push(entry.value);
                    settings(entry.value).for_each(|setting| slot.apply(setting, entry, entries));
                }
            }
            // An entry is no mistake just because its resource has fallen out of use.
            slot.left_out.iter().for_each(|&declared| _ = entry_for(declared, entries));
        }
        set.check(*number, entries);
        if let Some(entry) = set.settings.push_descriptor
            && let Some(other) = pushed.replace(*number)
        {
            entries
                .fail(entry, format!("sets {other} and {number} are both `push_descriptor`, but only one set may be"));
        }
    }
}

fn entry_for<'o>(declared: Declared<'_>, entries: &mut Entries<'o>) -> Option<Entry<'o>> {
    let names = [declared.name(), declared.block_name().to_owned()].into_iter().filter(|name| !name.is_empty());
    let keys: Vec<_> = names.flat_map(|name| [screaming_case(&name), name]).collect();
    entries.find(OptionName::Bindings, &keys)
}

impl<'a> Set<'a> {
    fn apply(&mut self, setting: (&'a str, &'a str), entry: Entry<'a>, entries: &mut Entries<'_>) {
        match setting {
            ("push_descriptor", "" | "true") => self.settings.push_descriptor = Some(entry),
            ("from", path) if !path.is_empty() => {
                self.settings.from = Some(path);
                if settings(entry.value).count() > 1 {
                    entries.fail(
                        entry,
                        "a set that is `from` another module takes all its settings from there".to_owned(),
                    );
                }
            }
            ("stages", list) => {
                let stages = parse_stages(list, entry, entries);
                self.slots.values_mut().for_each(|slot| slot.settings.stages |= stages & slot.possible_stages());
            }
            (name, _) => {
                let expected = "a set takes `stages: [vert, frag]`, `push_descriptor` and `from: path::to::module`";
                unknown(name, &["stages", "push_descriptor", "from"], expected, entry, entries);
            }
        }
    }

    /// Reports what Vulkan forbids in one set.
    fn check(&self, number: u32, entries: &mut Entries<'_>) {
        let (is_pushed, last) = (self.settings.push_descriptor.is_some(), self.slots.keys().next_back());
        let dynamic = self.slots.values().find(|slot| slot.settings.dynamic).map(|slot| slot.served[0].name());
        if let Some(entry) = self.settings.push_descriptor
            && let Some(slot) = self.slots.values().find(|slot| slot.is_mutable())
        {
            let name = slot.served[0].name();
            entries.fail(entry, format!("`{name}` has a mutable descriptor, which cannot be a push descriptor"));
        }
        for (binding, slot) in &self.slots {
            let Some(entry) = slot.settings.entry else { continue };
            let has = |flags: u32| slot.settings.flags & flags != 0;
            let problem = match &dynamic {
                _ if self.settings.from.is_some() => {
                    format!("is in set {number}, which takes its settings from another module")
                }
                _ if is_pushed && (slot.settings.dynamic || has(UPDATE_AFTER_BIND | VARIABLE_COUNT | FLAGS[1].1)) => {
                    "is a push descriptor, which cannot be dynamic, of variable count or updated while bound".to_owned()
                }
                _ if has(VARIABLE_COUNT) && Some(binding) != last => {
                    format!("has `variable_count`, so it must have the highest binding of set {number}")
                }
                _ if has(VARIABLE_COUNT) && slot.settings.dynamic => {
                    "cannot be both `dynamic` and `variable_count`".to_owned()
                }
                _ if has(UPDATE_AFTER_BIND) && slot.is_input_attachment() => {
                    "is an input attachment, which cannot be `update_after_bind`".to_owned()
                }
                Some(dynamic) if has(UPDATE_AFTER_BIND) => {
                    format!("cannot be `update_after_bind` in a set with the dynamic buffer `{dynamic}`")
                }
                _ => continue,
            };
            entries.fail(entry, format!("`{}` {problem}", slot.served[0].name()));
        }
    }
}

impl<'a> Slot<'a> {
    fn apply(&mut self, setting: (&'a str, &'a str), entry: Entry<'a>, entries: &mut Entries<'_>) {
        self.settings.entry = Some(entry);
        match setting {
            ("dynamic", "" | "true") => self.apply_dynamic(entry, entries),
            ("count", count) => self.apply_count(count, entry, entries),
            ("stages", list) => self.apply_stages(list, entry, entries),
            ("flags", list) => list_items(list).into_iter().for_each(|flag| self.apply((flag, ""), entry, entries)),
            (name, value) => match FLAGS.iter().find(|flag| flag.0 == name && matches!(value, "" | "true")) {
                Some((_, bit)) => self.settings.flags |= bit,
                None => {
                    let flags = FLAGS.map(|flag| flag.0);
                    let expected = format!(
                        "a resource takes `dynamic`, `count: 16`, `stages: [vert, frag]`, `{}`",
                        flags.join("`, `")
                    );
                    unknown(name, &[&flags[..], &["dynamic", "count", "stages"]].concat(), &expected, entry, entries);
                }
            },
        }
    }

    fn apply_dynamic(&mut self, entry: Entry<'_>, entries: &mut Entries<'_>) {
        let problem = match self.kinds[..] {
            [DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer] => return self.settings.dynamic = true,
            [_] => "is not a uniform or storage buffer",
            _ => "has a mutable descriptor",
        };
        entries.fail(entry, format!("`{}` {problem}, so it cannot be `dynamic`", self.served[0].name()));
    }

    fn apply_stages(&mut self, list: &str, entry: Entry<'_>, entries: &mut Entries<'_>) {
        let stages = parse_stages(list, entry, entries);
        if stages & !self.possible_stages() != 0 {
            let name = self.served[0].name();
            entries.fail(entry, format!("`{name}` is an input attachment, which only the `frag` stage can see"));
        }
        self.settings.stages |= stages & self.possible_stages();
    }

    /// The stages that Vulkan lets see it.
    fn possible_stages(&self) -> u32 {
        if self.is_input_attachment() { stage_flag(Stage::Fragment) } else { u32::MAX }
    }

    fn apply_count(&mut self, text: &str, entry: Entry<'_>, entries: &mut Entries<'_>) {
        let fixed = self.served.iter().map(|it| if let Length::Fixed(count) = it.resource.count { count } else { 0 });
        let (least, name) = (fixed.max().unwrap_or(0), self.served[0].name());
        let message = match text.replace('_', "").parse() {
            Ok(count) if count >= least => return self.settings.count = Some(count),
            Ok(count) => {
                format!("the shader declares {least} descriptors for `{name}`, so its `count` cannot be {count}")
            }
            Err(_) => format!("expected a number of descriptors after `count:`, found `{text}`"),
        };
        entries.fail(entry, message);
    }
}

/// As `VkShaderStageFlags`.
fn parse_stages(list: &str, entry: Entry<'_>, entries: &mut Entries<'_>) -> u32 {
    let mut stages = 0;
    for name in list_items(list) {
        match (name, Stage::from_name(name)) {
            (_, Some(stage)) => stages |= stage_flag(stage),
            ("all", _) => stages |= 0x7fff_ffff,
            ("all_graphics", _) => stages |= 0x1f,
            _ => {
                let keys: Vec<_> = Stage::all().map(Stage::key).chain(["all_graphics", "all"]).collect();
                entries
                    .fail(entry, format!("unknown stage `{name}`"))
                    .help(format!("the stages are `{}`", keys.join("`, `")));
            }
        }
    }
    stages
}

fn unknown(name: &str, known: &[&str], expected: &str, entry: Entry<'_>, entries: &mut Entries<'_>) {
    let problem = if known.contains(&name) { "wrong value for the setting" } else { "unknown setting" };
    let near = suggestion(name, known.iter().copied());
    entries.fail(entry, format!("{problem} `{name}`")).help(near.as_deref().unwrap_or(expected));
}
