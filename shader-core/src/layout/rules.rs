//! The arithmetic of each [`Layout`]. Everything that needs a size or an alignment gets it here.

use crate::types::{Layout, Scalar, Shape};

/// The room that a type takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The bytes that no other member may take. Some rules leave the padding at the end out of it.
    pub(crate) size: u64,
    /// A power of two.
    pub(crate) align: u32,
}

impl Extent {
    pub(crate) const EMPTY: Self = Self { size: 0, align: 1 };
    pub(crate) const ADDRESS: Self = Self { size: 8, align: 8 };

    /// The size with the padding at its end.
    #[inline(always)]
    pub(crate) fn padded_size(self) -> u64 {
        round_up(self.size, self.align)
    }
}

#[inline(always)]
pub(crate) fn round_up(offset: u64, align: u32) -> u64 {
    (offset + (align as u64 - 1)) & !(align as u64 - 1)
}

/// The alignment of an array or struct whose parts have `align`.
#[inline(always)]
fn aggregate_align(layout: Layout, align: u32) -> u32 {
    if align < 16 && matches!(layout, Layout::Std140 | Layout::RelaxedStd140 | Layout::DxConstant) { 16 } else { align }
}

/// Whether a member may lie in the padding at the end of the array or struct before it.
#[inline(always)]
fn reuses_padding(layout: Layout) -> bool {
    matches!(layout, Layout::Scalar | Layout::DxConstant | Layout::Explicit)
}

#[inline(always)]
pub(crate) fn vector(layout: Layout, scalar: Scalar, length: u8) -> Extent {
    let slots = match layout {
        Layout::Scalar | Layout::DxConstant | Layout::DxStructured | Layout::Explicit => 1,
        _ if length == 3 => 4,
        _ => length as u32,
    };
    Extent { size: scalar.size() as u64 * length as u64, align: scalar.size() * slots }
}

/// The stride and the extent of an array of elements smaller than 4 GiB. A runtime array has a `length` of zero.
pub(crate) fn array(layout: Layout, element: Extent, length: u32) -> (u64, Extent) {
    // SPIR-V has no stride of zero, which an empty struct would give.
    let stride = round_up(if element.size == 0 { 4 } else { element.size }, aggregate_align(layout, element.align));
    (stride, strided(layout, element, length, stride))
}

/// The extent of an array whose stride is known.
pub(crate) fn strided(layout: Layout, element: Extent, length: u32, stride: u64) -> Extent {
    let unused = if length > 0 && reuses_padding(layout) { stride.saturating_sub(element.size) } else { 0 };
    Extent { size: stride * length as u64 - unused, align: aggregate_align(layout, element.align) }
}

/// A matrix lies as an array of its columns, or of its rows.
pub(crate) fn matrix(layout: Layout, shape: Shape, row_major: bool) -> (u64, Extent) {
    let (count, length) = if row_major { (shape.rows, shape.columns) } else { (shape.columns, shape.rows) };
    array(layout, vector(layout, shape.scalar, length), count as u32)
}

/// The extent of a struct, from the furthest end and the greatest alignment of its members.
pub(crate) fn structure(layout: Layout, members: Extent) -> Extent {
    if members.size == 0 && members.align == 1 {
        return Extent::EMPTY;
    }
    let align = aggregate_align(layout, members.align);
    Extent { size: if reuses_padding(layout) { members.size } else { round_up(members.size, align) }, align }
}

/// The first offset from `free` on at which a member may lie. `shape` is that of a numeric one.
#[inline]
pub(crate) fn place(layout: Layout, free: u64, member: Extent, shape: Option<Shape>) -> u64 {
    match (layout, shape) {
        (Layout::RelaxedStd140 | Layout::RelaxedStd430 | Layout::DxConstant, Some(shape)) if shape.is_vector() => {
            let offset = round_up(free, if shape.scalar.size() <= 4 { shape.scalar.size() } else { member.align });
            if offset % 16 + member.size > 16 { round_up(offset, 16) } else { offset }
        }
        _ => round_up(free, member.align),
    }
}
