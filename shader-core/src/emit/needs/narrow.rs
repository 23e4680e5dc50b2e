//! What 8- and 16-bit numbers need. Loading, storing and converting them asks less of a device than anything else.

use spirv::{Capability, Op, StorageClass};

use crate::emit::Emitter;
use crate::ir::{Contents, Function, Inst, Kind, Operand};
use crate::types::TypeId;

const ARITHMETIC: [(Contents, Capability); 3] = [
    (Contents::INT8, Capability::Int8),
    (Contents::INT16, Capability::Int16),
    (Contents::FLOAT16, Capability::Float16),
];

impl Emitter<'_> {
    /// Values of type `ty`, which is declared, are treated like any others.
    #[inline]
    pub(in crate::emit) fn require_arithmetic(&mut self, ty: TypeId) {
        if self.narrow_types.has(Contents::NARROW) {
            let contents = self.contents(ty);
            self.require_arithmetic_on(contents);
        }
    }

    pub(super) fn require_arithmetic_on(&mut self, contents: Contents) {
        for (kind, capability) in ARITHMETIC {
            if contents.has(kind) {
                self.require(capability);
            }
        }
    }

    pub(in crate::emit) fn require_for_narrow_use(&mut self, function: &Function, inst: &Inst, operands: &[Operand]) {
        let only_moves = matches!(
            inst.kind,
            Kind::Op(Op::Load | Op::Store | Op::CopyObject | Op::FConvert | Op::SConvert | Op::UConvert)
        );
        let results = operands.iter().filter_map(|operand| match *operand {
            Operand::Value(at) => Some(function.insts[at].ty),
            _ => None,
        });
        for ty in results.chain([inst.ty]) {
            if !only_moves || ty.shape().is_none() {
                self.require_arithmetic(ty);
            }
        }
    }

    /// Whether the module does not compute, so far, with some kind of narrow number that `ty` holds.
    pub(in crate::emit) fn is_only_stored(&mut self, ty: TypeId) -> bool {
        let contents = self.contents(ty);
        ARITHMETIC.iter().any(|&(kind, capability)| contents.has(kind) && !self.requirements.has(capability))
    }

    /// Memory of this class holds a `ty`.
    pub(in crate::emit) fn require_for_stored(&mut self, storage: StorageClass, ty: TypeId) {
        use Capability::*;
        use StorageClass::*;
        if !self.narrow_types.has(Contents::NARROW) && !self.has_storage_floats {
            return;
        }
        let contents = self.contents(ty);
        let [one_byte, two_bytes] = match storage {
            StorageBuffer if self.type_table.has_buffer_blocks => {
                [Some(UniformAndStorageBuffer8BitAccess), Some(StorageBuffer16BitAccess)]
            }
            StorageBuffer | PhysicalStorageBuffer => [Some(StorageBuffer8BitAccess), Some(StorageBuffer16BitAccess)],
            Uniform => [Some(UniformAndStorageBuffer8BitAccess), Some(UniformAndStorageBuffer16BitAccess)],
            PushConstant => [Some(StoragePushConstant8), Some(StoragePushConstant16)],
            Input | Output => [None, Some(StorageInputOutput16)],
            Workgroup if self.is_block(self.module.types.innermost(ty)) => {
                self.require_arithmetic_on(contents);
                [Some(WorkgroupMemoryExplicitLayout8BitAccessKHR), Some(WorkgroupMemoryExplicitLayout16BitAccessKHR)]
            }
            _ => [None, None],
        };
        for (width, capability) in [(Contents::ONE_BYTE, one_byte), (Contents::TWO_BYTES, two_bytes)] {
            match capability {
                Some(capability) if contents.has(width) => self.require(capability),
                _ => self.require_arithmetic_on(contents.only(width)),
            }
        }
    }

    /// A type may be declared with a storage capability alone, but not with none.
    pub(super) fn require_for_unstored_narrow_types(&mut self) {
        use Capability::*;
        if !self.narrow_types.has(Contents::NARROW) {
            return;
        }
        let has_any =
            |capabilities: &[Capability]| capabilities.iter().any(|&capability| self.requirements.has(capability));
        let mut unstored = self.narrow_types;
        if has_any(&[StorageBuffer8BitAccess, UniformAndStorageBuffer8BitAccess, StoragePushConstant8]) {
            unstored = unstored.without(Contents::INT8);
        }
        if has_any(&[
            StorageBuffer16BitAccess,
            UniformAndStorageBuffer16BitAccess,
            StoragePushConstant16,
            StorageInputOutput16,
        ]) {
            unstored = unstored.without(Contents::TWO_BYTES);
        }
        self.require_arithmetic_on(unstored);
    }
}
