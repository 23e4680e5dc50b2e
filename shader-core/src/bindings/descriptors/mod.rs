//! `bindings`, and the descriptor sets of `LAYOUT`.

mod settings;

use std::collections::{BTreeMap, HashMap};

use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::Entries;
use super::listing::Listing;
use super::names::{layout_alias, name_or, numbered};
use super::numbers::length_of;
use super::text::{docs, emit, quoted, slice};
use crate::reflect::sharing::{combines, descriptor_kinds};
use crate::reflect::{DescriptorKind, Length, Resource};
use settings::{SetSettings, SlotSettings};

/// The descriptor sets of a pipeline, by number.
pub(super) struct Sets<'a>(BTreeMap<u32, Set<'a>>);

#[derive(Default)]
struct Set<'a> {
    slots: BTreeMap<u32, Slot<'a>>,
    settings: SetSettings<'a>,
}

/// One binding number, with all that the stages declare there.
#[derive(Default)]
struct Slot<'a> {
    /// The resources that the descriptor serves, used ones first.
    served: Vec<Declared<'a>>,
    /// The unused ones that collide with those.
    left_out: Vec<Declared<'a>>,
    /// The type of the descriptor, or all those that a mutable one takes.
    kinds: Vec<DescriptorKind>,
    /// The stages of the served resources.
    declared_stages: u32,
    /// The most descriptors that any of them declares.
    declared_count: u32,
    is_unbounded: bool,
    settings: SlotSettings<'a>,
}

#[derive(Clone, Copy)]
struct Declared<'a> {
    resource: &'a Resource,
    shader: &'a Embedded<'a>,
}

impl<'a> Declared<'a> {
    fn all(shaders: &'a [Embedded<'a>]) -> impl Iterator<Item = Self> {
        shaders
            .iter()
            .flat_map(|shader| shader.interface.resources.iter().map(move |resource| Self { resource, shader }))
    }

    fn block_name(self) -> &'a str {
        self.resource.block.map_or("", |block| &self.shader.interface.structs[block].name)
    }

    fn name(self) -> String {
        name_or(name_or(&self.resource.name, self.block_name()), &numbered(self.resource)).to_owned()
    }
}

impl<'a> Sets<'a> {
    pub(super) fn new<'o: 'a>(shaders: &'a [Embedded<'a>], entries: &mut Entries<'o>) -> Self {
        let mut sets: BTreeMap<u32, Set<'a>> = BTreeMap::new();
        let mut bindings: BTreeMap<(u32, u32), Vec<Declared<'a>>> = BTreeMap::new();
        for declared in Declared::all(shaders) {
            bindings.entry((declared.resource.set, declared.resource.binding)).or_default().push(declared);
        }
        for ((set, binding), declared) in bindings {
            sets.entry(set).or_default().slots.insert(binding, Slot::new(declared));
        }
        settings::apply(&mut sets, entries);
        Self(sets)
    }

    /// The paths of the modules that sets come from.
    pub(super) fn shared_with(&self) -> impl Iterator<Item = &str> {
        self.0.values().filter_map(|set| set.settings.from)
    }

    /// Writes `bindings`, and the checks that shared sets serve these shaders.
    pub(super) fn write(&self, out: &mut Contents, shaders: &[Embedded<'_>], entries: &mut Entries<'_>) {
        for (&number, set) in &self.0 {
            if let Some(shared) = set.shared(number) {
                let mut checks = "const _: () = {\n".to_owned();
                for slot in set.slots.values() {
                    emit!(checks, "    __embed::__private::check_shared(&{shared}, {});", slot.expression());
                }
                out.add(&format!("checks of set {number}"), "", checks + "};");
            }
        }
        let (mut listing, mut left_out) = (Listing::default(), HashMap::new());
        for declared in Declared::all(shaders) {
            let Resource { set: number, binding, declaration, .. } = declared.resource;
            let (set, name) = (&self.0[number], declared.name());
            let slot = &set.slots[binding];
            let value = match (slot.kind_for(declared), set.shared(*number)) {
                (None, _) => {
                    // The stages that declare it then agree on one constant.
                    let kind = declared.resource.kind;
                    let alike = slot.left_out.iter().copied().filter(|other| other.resource.kind == kind);
                    let own = left_out.entry((number, binding, kind)).or_insert_with(|| Slot::new(alike.collect()));
                    own.named_expression(&name, kind)
                }
                (Some(kind), Some(shared)) => {
                    format!("__embed::__private::shared_binding(&{shared}, {})", slot.named_expression(&name, kind))
                }
                (Some(kind), None) => slot.named_expression(&name, kind),
            };
            let docs = docs(declaration, &format!("Set {number}, binding {binding}."));
            listing.add(&name, declared.shader, (docs, format!("__embed::Binding = {value}")), entries);
        }
        listing.write(out, "bindings", "The descriptors that the shaders declare.");
    }

    /// A slice expression of `SetLayout`.
    pub(super) fn expression(&self) -> String {
        slice(self.0.iter().map(|(&number, set)| {
            set.shared(number).unwrap_or_else(|| {
                let bindings = slice(set.slots.values().map(Slot::expression));
                format!("__embed::SetLayout::new({number}, {bindings}, {})", set.settings.push_descriptor.is_some())
            })
        }))
    }
}

impl Set<'_> {
    /// The expression of the other module's set that this one is.
    fn shared(&self, number: u32) -> Option<String> {
        self.settings.from.map(|module| format!("__types::{}.set({number})", layout_alias(module)))
    }
}

impl<'a> Slot<'a> {
    fn new(mut declared: Vec<Declared<'a>>) -> Self {
        let kinds = descriptor_kinds(&declared.iter().map(|declared| declared.resource).collect::<Vec<_>>());
        let mut slot = Self { kinds, ..Self::default() };
        declared.sort_by_key(|declared| !declared.resource.used);
        (slot.served, slot.left_out) = declared.into_iter().partition(|&declared| slot.kind_for(declared).is_some());
        for Declared { resource, shader } in &slot.served {
            slot.declared_stages |= shader.stage_flags();
            slot.declared_count = slot.declared_count.max(length_of(resource.count));
            slot.is_unbounded |= resource.count == Length::Runtime;
        }
        slot
    }

    /// The type of descriptor to write for a resource, unless it is left out.
    fn kind_for(&self, declared: Declared<'_>) -> Option<DescriptorKind> {
        let wanted = declared.resource.kind;
        let serves =
            |&kind: &DescriptorKind| kind == wanted || kind == DescriptorKind::CombinedImageSampler && combines(wanted);
        self.kinds.iter().copied().find(serves)
    }

    fn is_mutable(&self) -> bool {
        self.kinds.len() > 1
    }

    fn is_input_attachment(&self) -> bool {
        self.kinds.contains(&DescriptorKind::InputAttachment)
    }

    fn expression(&self) -> String {
        let binding = self.named_expression(&self.served[0].name(), self.kinds[0]);
        if !self.is_mutable() {
            return binding;
        }
        let kinds: Vec<_> = self.kinds.iter().map(|kind| format!("__embed::DescriptorKind::{kind:?}")).collect();
        format!("{binding}.mutable(&[{}])", kinds.join(", "))
    }

    fn named_expression(&self, name: &str, kind: DescriptorKind) -> String {
        let (Resource { set, binding, .. }, settings) = (self.served[0].resource, &self.settings);
        let stages = settings.stages | self.declared_stages;
        let kind = format!("__embed::DescriptorKind::{kind:?}{}", if settings.dynamic { "Dynamic" } else { "" });
        let count = (settings.count.unwrap_or(self.declared_count), self.is_unbounded);
        let (name, flags) = (quoted(name), settings.flags);
        format!("__embed::Binding::new({name}, ({set}, {binding}), {kind}, {count:?}, {stages:#x}, {flags})")
    }
}
