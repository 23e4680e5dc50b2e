//! Memory that is reached by its device address.

use spirv::Op;

use super::Built;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::{Object, Ty};
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::hlsl::Class;

/// What `vk::RawBufferLoad` and `vk::RawBufferStore` take an address to be aligned to.
const RAW_ALIGNMENT: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) enum PointerFunction {
    Load,
    Store,
    StaticCast,
    ReinterpretCast,
}

impl Checker<'_> {
    pub(super) fn pointer_function(&mut self, function: PointerFunction, call: Call) -> Built {
        let given = self.type_argument(call);
        match (function, call.arguments) {
            _ if given == Some(Ty::ERROR) => Some(Value::error(call.span)),
            (PointerFunction::Load, &[address, ref alignment @ ..]) => {
                self.at_address(address, given.unwrap_or(Ty::UINT), alignment)
            }
            (PointerFunction::Store, &[address, value, ref alignment @ ..]) => {
                let target = self.at_address(address, given.unwrap_or(value.concrete_type()), alignment)?;
                let (target, value) = (self.pin(target), self.convert(value, target.ty));
                self.write(target, value);
                self.done()
            }
            (PointerFunction::StaticCast | PointerFunction::ReinterpretCast, &[pointer]) => {
                let (from, element) =
                    (self.object(pointer.ty).filter(|object| object.class == Class::BufferPointer)?, given?);
                let alignment = match self.ast.arguments[call.template_arguments?] {
                    [_] => 0,
                    [_, written] => {
                        let written = self.expression(written);
                        self.alignment(written)
                    }
                    _ => return None,
                };
                if matches!(function, PointerFunction::StaticCast)
                    && self.distance_to_base(from.element, element).is_none()
                {
                    return self.refuse(call, "only goes from a struct to its base");
                }
                if from.number != 0 && alignment > from.number {
                    return self.refuse(call, "cannot promise a greater alignment than the pointer has");
                }
                let address = Value::tree(Ty::UINT64, self.address_of(pointer), call.span);
                self.pointer_at(address, element, alignment)
            }
            _ => None,
        }
    }

    fn alignment(&mut self, value: Value) -> u32 {
        let Some(given) = self.expect_integer(value, "an alignment") else { return RAW_ALIGNMENT };
        u32::try_from(given).ok().filter(|given| given.is_power_of_two()).unwrap_or_else(|| {
            self.error(value.span, format!("an alignment must be a power of two, found {given}"));
            RAW_ALIGNMENT
        })
    }

    fn pointer_at(&mut self, address: Value, element: Ty, alignment: u32) -> Built {
        self.packed_extent(element)?;
        let is_grid = self.innermost(element).numeric().is_some_and(|shape| shape.is_grid());
        let row_major = is_grid && self.options.hlsl.row_major;
        let ty =
            self.object_type(Object { number: alignment, row_major, ..Object::new(Class::BufferPointer, element) });
        let (address, lowered) = (self.convert(address, Ty::UINT64), self.lower(ty));
        let pointer = self.b.op(Op::ConvertUToPtr, lowered, &[address]);
        self.built(ty, pointer)
    }

    fn at_address(&mut self, address: Value, ty: Ty, alignment: &[Value]) -> Built {
        let alignment = match *alignment {
            [] => RAW_ALIGNMENT,
            [given] => self.alignment(given),
            _ => return None,
        };
        // Vulkan wants every scalar aligned.
        let pointer = self.pointer_at(address, ty, alignment.max(self.packed_extent(ty)?.1))?;
        Some(self.pointee(pointer))
    }

    /// `pointer.Get()`.
    pub(super) fn pointee(&mut self, pointer: Value) -> Value {
        let Some(object) = self.object(pointer.ty).filter(|object| self.expect_sized(object.element, pointer.span))
        else {
            return Value::error(pointer.span);
        };
        let (block, pointer) = (self.block(object), self.read(pointer));
        self.complete_pointer_block(object, block);
        let place = self.b.deref(pointer);
        match self.record(object.element) {
            Some(_) => self.proxy(object.element, Proxy::Block(place), self.b.span).writable(true),
            None => Value::tree(object.element, self.b.part(place, 0), self.b.span).writable(true),
        }
    }
}
