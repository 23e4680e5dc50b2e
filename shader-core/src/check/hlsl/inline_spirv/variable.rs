//! The built-ins, storage classes and decorations of variables and members.

use spirv::{BuiltIn, Decoration, StorageClass};

use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes, Known};
use crate::check::hlsl::declare::{Declared, Storage, Variable, VariableId};
use crate::check::hlsl::ty::Ty;
use crate::syntax::Name;
use crate::tree::{Decorated, Global};
use crate::types::{ForeignOperand, Qualifiers, Traits};

/// The decorations that the compiler also emits by itself, so that none comes twice.
const AS_TRAITS: [(Decoration, Traits); 10] = [
    (Decoration::Flat, Traits::FLAT),
    (Decoration::NoPerspective, Traits::NO_PERSPECTIVE),
    (Decoration::Centroid, Traits::CENTROID),
    (Decoration::Sample, Traits::SAMPLE),
    (Decoration::Invariant, Traits::INVARIANT),
    (Decoration::RelaxedPrecision, Traits::RELAXED_PRECISION),
    (Decoration::NonWritable, Traits::READ_ONLY),
    (Decoration::NonReadable, Traits::WRITE_ONLY),
    (Decoration::Volatile, Traits::VOLATILE),
    (Decoration::Coherent, Traits::COHERENT),
];

impl Known {
    /// A decoration that numbering and layout must know of becomes the attribute that says the same.
    pub(crate) fn as_attribute(self, operands: &[ForeignOperand]) -> Self {
        let &[ForeignOperand::Literal(number)] = operands else { return self };
        let attr = match Decoration::from_u32(self.number) {
            Some(Decoration::Location) => Attr::Location,
            Some(Decoration::Index) => Attr::Index,
            Some(Decoration::Binding) => Attr::Binding,
            Some(Decoration::DescriptorSet) => Attr::Set,
            Some(Decoration::Offset) => Attr::Offset,
            Some(Decoration::BuiltIn) => Attr::BuiltInNumber,
            _ => return self,
        };
        Self { attr, number, ..self }
    }
}

impl Checker<'_> {
    /// A global that is a built-in or has a storage class by number, if `declared` is one. The inner `None` is an error.
    pub(crate) fn inline_variable(&mut self, declared: Declared) -> Option<Option<VariableId>> {
        let kinds = [Attr::BuiltInInput, Attr::BuiltInOutput, Attr::StorageClass];
        let known = kinds.into_iter().find_map(|attr| self.attribute(declared.attributes, attr))?;
        if let Some(initializer) = declared.syntax.initializer {
            self.error(self.ast.exprs[initializer].span, "this variable cannot have an initializer")
                .label(known.span, "because of this");
        }
        let storage = match known.attr {
            _ if !self.expect_storable(declared.ty, declared.name.span) => None,
            Attr::StorageClass => self.in_storage_class(declared, known),
            _ => self.numbered_built_in(known).map(|built_in| {
                let class = if known.attr == Attr::BuiltInInput { StorageClass::Input } else { StorageClass::Output };
                Storage::BuiltIn(built_in, class, self.requirements.push(declared.attributes))
            }),
        };
        let is_const = known.attr == Attr::BuiltInInput;
        let variable = storage.map(|storage| declared.variable(declared.ty, storage));
        Some(
            variable
                .map(|variable| self.variables.push(Variable { is_const: is_const || variable.is_const, ..variable })),
        )
    }

    pub(crate) fn numbered_built_in(&mut self, known: Known) -> Option<BuiltIn> {
        let built_in = BuiltIn::from_u32(known.number);
        if built_in.is_none() {
            self.error(known.span, format!("SPIR-V has no built-in {}", known.number));
        }
        built_in
    }

    fn in_storage_class(
        &mut self,
        Declared { name, ty, attributes, syntax, .. }: Declared,
        known: Known,
    ) -> Option<Storage> {
        if matches!(StorageClass::from_u32(known.number), None | Some(StorageClass::Function)) {
            self.error(known.span, format!("SPIR-V has no storage class {} for a global", known.number));
            return None;
        }
        let binding = self.attribute(attributes, Attr::Binding);
        let qualifiers = Qualifiers {
            built_in: self.attribute(attributes, Attr::BuiltInNumber).and_then(|known| self.numbered_built_in(known)),
            location: self.attribute_number(attributes, Attr::Location),
            index: self.attribute_number(attributes, Attr::Index).map(|index| index as u8),
            binding: binding.map(|known| known.number),
            set: binding.and_then(|known| known.second).or(self.attribute_number(attributes, Attr::Set)),
            ..Qualifiers::default()
        };
        let global = Global::new(name.symbol, syntax.span, self.lower(ty), StorageClass::Private, qualifiers);
        let global = self.b.module.globals.push(global);
        self.b.module.foreign.storage_classes.insert(global, known.number);
        self.require_anyway(attributes);
        Some(Storage::Global(global))
    }

    /// Reports the decorations of an input or an output on a global that is neither.
    pub(crate) fn refuse_interface_decorations(&mut self, attributes: Attributes) {
        let of_interface = [Attr::BuiltInNumber, Attr::Location, Attr::Index];
        if let Some(known) = of_interface.into_iter().find_map(|attr| self.attribute(attributes, attr)) {
            self.error(known.span, "a global with this decoration needs a storage class")
                .help("add `vk::ext_storage_class`");
        }
    }

    /// Applies the decorations of a global's declaration.
    pub(crate) fn decorate_variable(&mut self, id: VariableId, attributes: Attributes) {
        if self.attribute(attributes, Attr::StorageClass).is_none() {
            self.refuse_interface_decorations(attributes);
        }
        let Some(known) = self.attribute(attributes, Attr::Decorate) else { return };
        let global = match self.variables[id].storage {
            Storage::Global(global) | Storage::Bits(global) | Storage::Block(global) => global,
            Storage::Static(id) => self.statics[id].global,
            Storage::Descriptor(id) => self.resources.descriptors[id].global,
            // Each entry point has its own variable, which is decorated when it is made.
            Storage::BuiltIn(..) => return,
            _ => {
                self.error(known.span, "this is not one variable in SPIR-V, so it cannot be decorated");
                return;
            }
        };
        self.decorate(Decorated::Global(global), attributes);
    }

    /// Whether the decorations of a member, a parameter or a result go to the variable of an input or an output.
    pub(crate) fn is_leaf_varying(&self, ty: Ty, semantic: Option<Name>) -> bool {
        semantic.is_some() && self.record(self.innermost(ty)).is_none()
    }

    /// Reports the decorations of a parameter or a result that can never have a variable.
    pub(crate) fn check_decorated(&mut self, ty: Ty, semantic: Option<Name>, attributes: Attributes) {
        if let Some(known) = self.attribute(attributes, Attr::Decorate)
            && !self.is_leaf_varying(ty, semantic)
        {
            self.error(
                known.span,
                "a parameter or a result can be decorated only if it has a semantic and is no struct",
            );
        }
    }

    pub(crate) fn decorate(&mut self, target: Decorated, attributes: Attributes) {
        if self.attribute(attributes, Attr::Decorate).is_none() {
            return;
        }
        self.require_anyway(attributes);
        for known in self.attributes[attributes].iter().filter(|known| known.attr == Attr::Decorate) {
            if !self.b.admits_search(self.b.module.foreign.decorations_of(target).len(), known.span) {
                return;
            }
            let module = &mut self.b.module;
            let qualifiers = match target {
                Decorated::Global(global) => &mut module.globals[global].qualifiers,
                Decorated::Member(id, position) => &mut module.types.structs[id].members[position as usize].qualifiers,
            };
            let decoration = (known.number, self.operands[known.operands].to_vec());
            // Linking goes by the component too.
            if let (Some(Decoration::Component), &[ForeignOperand::Literal(component @ 0..4)]) =
                (Decoration::from_u32(known.number), &decoration.1[..])
            {
                qualifiers.component = Some(component as u8);
                continue;
            }
            match AS_TRAITS.iter().find(|row| row.0 as u32 == known.number) {
                Some(row) => qualifiers.traits.insert(row.1),
                None if module.foreign.decorations_of(target).contains(&decoration) => {}
                None => module.foreign.decorate(target, decoration.0, decoration.1),
            }
        }
    }
}
