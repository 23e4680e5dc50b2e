//! The descriptor heaps. Each type that is taken from one has an array of its own, and these share a binding.

use rustc_hash::{FxHashMap, FxHashSet};

use super::DescriptorId;
use crate::BindingClass;
use crate::check::hlsl::Checker;
use crate::check::hlsl::ty::{Object, Ty};
use crate::check::hlsl::value::Value;
use crate::source::Span;
use crate::syntax::Name;
use crate::syntax::hlsl::{Access, Class};
use crate::tree::ExprId;
use crate::types::{Length, Qualifiers, Traits};

#[derive(Default)]
pub(crate) struct Heaps {
    arrays: FxHashMap<Ty, DescriptorId>,
    /// The kinds of resource that the source calls `globallycoherent` anywhere.
    coherent: FxHashSet<(Class, Ty)>,
}

/// `class` tells the heaps apart while they are numbered, which one with a `given` set and binding is not.
pub(super) fn heap_qualifiers(class: BindingClass, given: Option<(u32, u32)>) -> Qualifiers {
    let (set, binding) = given.unzip();
    let binding_class = given.is_none().then_some(class);
    Qualifiers { traits: Traits::SHARED_BINDING, set, binding, binding_class, ..Qualifiers::default() }
}

impl Checker<'_> {
    /// The resource of type `ty` at `index` in its heap.
    pub(crate) fn heap_element(&mut self, ty: Ty, object: Object, index: ExprId, span: Span) -> Value {
        if self.entry.stage.is_none() {
            let unknown = self.undefined(ty);
            return Value::tree(ty, unknown, span);
        }
        let id = self.resources.heaps.arrays.get(&ty).copied().unwrap_or_else(|| {
            let options = &self.options.hlsl;
            let (name, class, given) = match object.register_class() {
                BindingClass::Sampler => ("SamplerDescriptorHeap", BindingClass::Sampler, options.sampler_heap_binding),
                _ => ("ResourceDescriptorHeap", BindingClass::Texture, options.resource_heap_binding),
            };
            let (name, array) = (Name { symbol: self.intern(name), span }, self.array_type(ty, Length::Open));
            self.add_descriptor(name, array, object, heap_qualifiers(class, given))
        });
        self.resources.heaps.arrays.insert(ty, id);
        self.descriptor_value(id, Some(index), ty, span)
    }

    #[cold]
    pub(crate) fn note_coherent(&mut self, ty: Ty) {
        let writable = self.object(self.innermost(ty)).filter(|object| object.access() != Access::Read);
        self.resources.heaps.coherent.extend(writable.map(|object| (object.class, object.element)));
    }

    /// The source says `globallycoherent` where a resource is held, and SPIR-V where it comes from. That may be any
    /// number of calls away, so the whole array of its type is marked, which can only cost speed.
    pub(crate) fn mark_coherent_heaps(&mut self) {
        let (Heaps { arrays, coherent }, globals) = (&self.resources.heaps, &mut self.b.module.globals);
        for &id in arrays.values() {
            let (object, global) = (self.resources.descriptors[id].object, self.resources.descriptors[id].global);
            if coherent.contains(&(object.class, object.element)) {
                for global in self.resources.views.of(global).into_iter().chain([global]) {
                    globals[global].qualifiers.traits.insert(Traits::COHERENT);
                }
            }
        }
    }
}
