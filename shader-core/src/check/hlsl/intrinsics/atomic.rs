//! The `Interlocked` functions.

use spirv::{Op, Scope, StorageClass};

use super::Built;
use crate::check::hlsl::Checker;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::hlsl::Numeric;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Scalar, Type, TypeId};

#[derive(Clone, Copy)]
pub(crate) enum Atomic {
    /// The instructions for signed and for unsigned integers.
    Change(Op, Op),
    /// With `of_floats`, it compares their bits.
    Compare { gives_original: bool, of_floats: bool },
}

impl Checker<'_> {
    pub(super) fn interlocked(&mut self, atomic: Atomic, arguments: &[Value]) -> Built {
        let (&target, rest) = arguments.split_first()?;
        let shape = self.arithmetic(target.ty).filter(|shape| shape.count() == 1 && shape.base.scalar().size() >= 4)?;
        let (operands, original) = match (atomic, rest) {
            (Atomic::Change(..), [_]) | (Atomic::Compare { gives_original: false, .. }, [_, _]) => (rest, None),
            (Atomic::Change(..), [_, original]) => (&rest[..1], Some(*original)),
            (Atomic::Compare { gives_original: true, .. }, [_, _, original]) => (&rest[..2], Some(*original)),
            _ => return None,
        };
        let (scalar, bits) = (shape.base.scalar(), self.bits_under(target));
        let op = match atomic {
            Atomic::Change(Op::AtomicExchange, _) if shape.base.is_float() => Op::AtomicExchange,
            Atomic::Compare { of_floats: true, .. } if scalar != Scalar::F32 => return None,
            Atomic::Compare { of_floats: true, .. } if bits.is_none() => return self.incomparable(target),
            Atomic::Compare { of_floats: true, .. } => Op::AtomicCompareExchange,
            _ if !shape.base.is_integer() => return None,
            Atomic::Change(signed, _) if scalar.is_signed() => signed,
            Atomic::Change(_, unsigned) => unsigned,
            Atomic::Compare { .. } => Op::AtomicCompareExchange,
        };
        let (place, ty) = (self.atomic_place(bits.unwrap_or(target), shape), Ty::scalar(shape.base));
        let mut operands = self.convert_all(operands, ty);
        // SPIR-V takes the new value before the one to compare with.
        operands.reverse();
        let old = if bits.is_some() {
            let words: Vec<ExprId> = operands.iter().map(|&float| self.bit_cast(float, Scalar::U32)).collect();
            let word = self.atomic(op, place, &words);
            self.bit_cast(word, Scalar::F32)
        } else {
            self.atomic(op, place, &operands)
        };
        let old = self.b.share(old);
        if let Some(original) = original {
            self.write_out(original, ty, old);
        }
        self.done()
    }

    fn incomparable(&mut self, target: Value) -> Built {
        if self.expect_writable(target, "run an atomic operation on") {
            self.error(target.span, "SPIR-V compares only integers atomically, and this float cannot be seen as one")
                .note("a float can, outside a matrix, if the call names a global buffer or a `groupshared` scalar, vector or array")
                .help("declare it as a `uint`, and use `asuint` and `asfloat`");
        }
        Some(Value::error(target.span))
    }

    /// An atomic instruction that orders nothing else.
    pub(super) fn atomic(&mut self, op: Op, place: ExprId, values: &[ExprId]) -> ExprId {
        let is_in_group = matches!(self.b.body.exprs[self.b.body.root_of(place)].kind,
            ExprKind::Global(global) if self.b.module.globals[global].storage == StorageClass::Workgroup);
        let (scope, relaxed) =
            (self.b.u32(if is_in_group { Scope::Workgroup } else { Scope::Device } as u32), self.b.u32(0));
        let semantics = &[relaxed; 2][..values.len()];
        self.b.mark_written(place);
        self.b.effect(op, self.b.ty(place), &[&[place, scope], semantics, values].concat())
    }

    fn atomic_place(&mut self, mut target: Value, shape: Numeric) -> ExprId {
        if !self.expect_writable(target, "run an atomic operation on") {
            return self.b.error();
        }
        while let Some(Proxy::Within { whole, .. }) = self.as_proxy(target)
            && whole.ty.numeric().is_some_and(|whole| whole.count() == 1)
            && self.as_place(whole).is_none()
        {
            target = whole;
        }
        match (self.as_place(target), self.as_proxy(target)) {
            (Some(place), _) if self.is_shared_memory(place) => place,
            (_, Some(Proxy::Texel { image, coordinate, layer }))
                if self.object(image.ty).is_some_and(|image| image.texel().scalar() == shape.base.scalar()) =>
            {
                self.texel_place(image, coordinate, layer, shape.line())
            }
            (Some(_), _) => self
                .wrong_expr(target.span, "an atomic operation needs a buffer, a texture or a `groupshared` variable"),
            _ => self
                .wrong_expr(target.span, "an atomic operation needs a whole integer, and of a texture a whole texel"),
        }
    }

    fn texel_place(&mut self, image: Value, coordinate: ExprId, sample: Option<ExprId>, texel: TypeId) -> ExprId {
        let ty = self.lower(image.ty);
        if !matches!(self.b.module.types.get(ty), Type::Image(image) if image.allows_atomics()) {
            return self.wrong_expr(image.span, "an atomic operation needs a format of one 32- or 64-bit component");
        }
        let image = self.as_place(image).unwrap_or_else(|| {
            let read = self.read(image);
            self.spill(read)
        });
        self.b.mark_written(image);
        let (ty, sample) = (
            self.b.module.types.intern(Type::Pointer(StorageClass::Image, texel)),
            sample.unwrap_or_else(|| self.b.u32(0)),
        );
        let pointer = self.b.effect(Op::ImageTexelPointer, ty, &[image, coordinate, sample]);
        self.b.deref(pointer)
    }
}
