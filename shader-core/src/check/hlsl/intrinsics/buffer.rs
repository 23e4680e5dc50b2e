//! The methods of structured buffers.

use spirv::Op;

use super::Built;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::Value;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::{Access, Base};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::TypeId;

impl Checker<'_> {
    pub(super) fn structured_method(&mut self, buffer: Value, access: Access, name: &str, call: Call) -> Built {
        let element = self.object(buffer.ty)?.element;
        match (name, access, call.arguments) {
            ("Load", _, [_, _]) => self.refuse_status(call),
            ("GetDimensions", _, &[count, stride]) => {
                let (length, elements) = (self.buffer_length(buffer), self.buffer_elements(buffer));
                self.write_out(count, Ty::UINT, length);
                let bytes = self.b.push(ExprKind::ArrayStride(elements), TypeId::U32, ExprFlags::NONE);
                self.write_out(stride, Ty::UINT, bytes);
                self.done()
            }
            ("IncrementCounter" | "DecrementCounter", Access::Write | Access::Ordered, []) => {
                let index = self.count(buffer, name == "IncrementCounter");
                let index = self.b.convert(index, Base::Uint.scalar());
                self.built(Ty::UINT, index)
            }
            ("Append", Access::Append, &[value]) => {
                let (value, index) = (self.operand(value, element), self.count(buffer, true));
                let elements = self.buffer_elements(buffer);
                let place = self.b.index(elements, index);
                self.store(place, value);
                self.done()
            }
            ("Consume", Access::Consume, []) => {
                let (elements, index) = (self.buffer_elements(buffer), self.count(buffer, false));
                let place = self.b.index(elements, index);
                self.built(element, place)
            }
            _ => None,
        }
    }

    pub(super) fn refuse_status(&mut self, call: Call) -> Built {
        self.error(call.span, format!("`{}` has no status for this buffer in Vulkan", self.text(call.name.symbol)))
            .note("SPIR-V tells what is resident only of textures and typed buffers, so DXC refuses this too");
        Some(Value::error(call.span))
    }

    /// The number of elements, or of words.
    pub(super) fn buffer_length(&mut self, buffer: Value) -> ExprId {
        let elements = self.buffer_elements(buffer);
        self.b.push(ExprKind::ArrayLength(elements), TypeId::U32, ExprFlags::NONE)
    }

    /// Moves the counter by one, and gives the lesser of its old and its new value.
    fn count(&mut self, buffer: Value, goes_up: bool) -> ExprId {
        let (counter, step) =
            (self.buffer_counter(buffer), self.b.number(TypeId::I32, if goes_up { 1.0 } else { -1.0 }));
        let old = self.atomic(Op::AtomicIAdd, counter, &[step]);
        if goes_up { old } else { self.b.componentwise(BinaryOp::Add, old, step) }
    }
}
