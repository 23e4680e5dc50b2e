//! Laid-out twins: the types in a buffer, with their offsets and strides.

pub(crate) mod rules;

use rules::Extent;

use crate::fold;
use crate::session::Session;
use crate::source::Span;
use crate::types::{Constants, Layout, Length, Member, Scalar, StructId, Traits, Type, TypeId, Types};

/// Offsets and strides are words, also when rounded up to 16.
const MOST_BYTES: u64 = (1 << 32) - 16;

/// A type as it lies in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    /// The laid-out twin.
    pub(crate) ty: TypeId,
    pub(crate) extent: Extent,
    /// For a struct, where its last member ends.
    pub(crate) data_end: u64,
    /// The size of its widest scalar.
    scalar_align: u32,
    /// For a matrix or an array of matrices.
    matrix_stride: Option<u32>,
    /// Whether it holds a matrix whose order is left to what holds it.
    inherits_order: bool,
    ends_open: bool,
}

impl Placed {
    fn plain(ty: TypeId, extent: Extent, scalar_align: u32) -> Self {
        Self { ty, extent, data_end: 0, scalar_align, matrix_stride: None, inherits_order: false, ends_open: false }
    }
}

/// What is handed down to the parts of a type.
#[derive(Clone, Copy)]
struct Context {
    layout: Layout,
    row_major: bool,
    /// The declaration to blame.
    span: Span,
}

/// The twins made so far. A struct is laid out once for each set of rules, however often it is held.
#[derive(Default)]
pub(crate) struct Layouts {
    /// By the struct's index.
    twins: Vec<Vec<(Context, Placed)>>,
}

impl Layouts {
    /// Lays out `ty`, which is declared at `span`. Its matrices are column-major unless a member says otherwise.
    pub(crate) fn place(
        &mut self,
        session: &mut Session,
        types: &mut Types,
        constants: &mut Constants,
        ty: TypeId,
        layout: Layout,
        span: Span,
    ) -> Placed {
        Placer { layouts: self, session, types, constants }.place(ty, Context { layout, row_major: false, span })
    }
}

/// The length of an array when nothing is specialized, and zero for a runtime array.
pub(crate) fn default_length(types: &Types, constants: &mut Constants, length: Length) -> u32 {
    match length {
        Length::Fixed(count) => count,
        Length::Open => 0,
        Length::Specialized(constant) => {
            let value = fold::default_value(types, constants, constant);
            constants.integer(value).unwrap_or(1).clamp(1, u32::MAX.into()) as u32
        }
    }
}

struct Placer<'a> {
    layouts: &'a mut Layouts,
    session: &'a mut Session,
    types: &'a mut Types,
    constants: &'a mut Constants,
}

/// The bytes that the member at `position` takes.
struct Stretch {
    start: u64,
    end: u64,
    position: usize,
}

impl Placer<'_> {
    fn place(&mut self, ty: TypeId, context: Context) -> Placed {
        if let Some(shape) = ty.shape() {
            let twin = if shape.scalar.is_bool() { shape.of(Scalar::U32) } else { ty };
            if !shape.is_matrix() {
                let extent = rules::vector(context.layout, shape.scalar, shape.rows);
                return Placed::plain(twin, extent, shape.scalar.size());
            }
            let (stride, extent) = rules::matrix(context.layout, shape, context.row_major);
            let plain = Placed::plain(twin, extent, shape.scalar.size());
            return Placed { matrix_stride: Some(stride as u32), inherits_order: true, ..plain };
        }
        match self.types.get(ty) {
            Type::Struct(id) => self.structure(id, context),
            Type::Array { element, length, .. } => self.array(element, length, context),
            Type::Reference(_) => Placed::plain(ty, Extent::ADDRESS, 8),
            other => {
                if other != Type::Error {
                    self.session.reports.error(context.span, "this type has no size, so it cannot lie in a buffer");
                }
                Placed::plain(ty, Extent::EMPTY, 1)
            }
        }
    }

    fn array(&mut self, element: TypeId, length: Length, context: Context) -> Placed {
        let element = self.place(element, context);
        let count = default_length(self.types, self.constants, length);
        let (stride, extent) = rules::array(context.layout, element.extent, count);
        let ty = self.types.intern(Type::Array { element: element.ty, length, stride: stride as u32 });
        Placed { ty, extent: self.bounded(extent, context.span), ends_open: count == 0, ..element }
    }

    fn structure(&mut self, id: StructId, context: Context) -> Placed {
        if self.layouts.twins.len() <= id.index() {
            self.layouts.twins.resize_with(id.index() + 1, Vec::new);
        }
        for &(known, placed) in &self.layouts.twins[id.index()] {
            if known.layout == context.layout && (known.row_major == context.row_major || !placed.inherits_order) {
                return placed;
            }
        }
        let mut twin = self.types.structs[id].clone();
        let mut placed = self.members(&mut twin.members, context);
        placed.data_end = placed.extent.size;
        placed.extent = self.bounded(rules::structure(context.layout, placed.extent), twin.span);
        (twin.layout, twin.twin_of, twin.reference_twin) = (Some(context.layout), Some(id), None);
        placed.ty = self.types.add_struct(twin);
        self.layouts.twins[id.index()].push((context, placed));
        placed
    }

    /// Gives each member its twin and its offset, and tells what they come to.
    fn members(&mut self, members: &mut [Member], outer: Context) -> Placed {
        const ORDERS: Traits = Traits::ROW_MAJOR.with(Traits::COLUMN_MAJOR);
        let (mut whole, mut free) = (Placed::plain(TypeId::ERROR, Extent::EMPTY, 1), 0);
        // Members can only overlap once one has an offset of its own.
        let may_overlap = members.iter().any(|member| member.qualifiers.offset.is_some());
        let mut stretches = Vec::new();
        for (position, member) in members.iter_mut().enumerate() {
            let traits = member.qualifiers.traits;
            let row_major = if traits.has(ORDERS) { traits.has(Traits::ROW_MAJOR) } else { outer.row_major };
            let placed = self.place(member.ty, Context { layout: outer.layout, row_major, span: member.span });
            let start = self.offset(member, &placed, free, outer.layout);
            free = start + placed.extent.size;

            let order = if row_major { Traits::ROW_MAJOR } else { Traits::COLUMN_MAJOR };
            let order = if placed.matrix_stride.is_some() { order } else { Traits::NONE };
            member.ty = placed.ty;
            member.qualifiers.traits = traits.without(ORDERS).with(order);
            member.qualifiers.offset = Some(start as u32);
            member.qualifiers.matrix_stride = placed.matrix_stride;

            whole.extent =
                Extent { size: whole.extent.size.max(free), align: whole.extent.align.max(placed.extent.align) };
            whole.scalar_align = whole.scalar_align.max(placed.scalar_align);
            whole.inherits_order |= placed.inherits_order && !traits.has(ORDERS);
            whole.ends_open |= placed.ends_open;
            if may_overlap {
                stretches.push(Stretch { start, end: if placed.ends_open { u64::MAX } else { free }, position });
            }
        }
        if may_overlap {
            self.check_overlaps(members, stretches);
        }
        whole
    }

    fn offset(&mut self, member: &Member, placed: &Placed, free: u64, layout: Layout) -> u64 {
        let offset = match member.qualifiers.offset {
            None => rules::place(layout, free, placed.extent, member.ty.shape()),
            Some(offset) => {
                // HLSL takes any offset that some Vulkan device does.
                let strict = matches!(layout, Layout::Std140 | Layout::Std430);
                let align = if strict { placed.extent.align } else { placed.scalar_align };
                if !offset.is_multiple_of(align) {
                    let name = self.session.names.text(member.name);
                    let message = format!("the offset of `{name}` is {offset}, expected a multiple of {align}");
                    let next = rules::round_up(offset.into(), align);
                    self.session.reports.error(member.span, message).help(format!("the next one is {next}"));
                } else if matches!(layout, Layout::RelaxedStd140 | Layout::RelaxedStd430) {
                    self.check_relaxed_offset(member, placed, offset, layout);
                }
                offset.into()
            }
        };
        match member.qualifiers.align {
            Some(align) if align.is_power_of_two() => rules::round_up(offset, align),
            Some(align) => {
                self.session.reports.error(member.span, format!("`align` is {align}, expected a power of two"));
                offset
            }
            None => offset,
        }
    }

    fn check_relaxed_offset(&mut self, member: &Member, placed: &Placed, offset: u32, layout: Layout) {
        let next = rules::place(layout, offset.into(), placed.extent, member.ty.shape());
        if next != u64::from(offset) {
            let name = self.session.names.text(member.name);
            let message = format!("at offset {offset}, `{name}` needs the device feature `scalarBlockLayout`");
            self.session.reports.warning(member.span, message).help(format!("offset {next} does not"));
        }
    }

    fn check_overlaps(&mut self, members: &[Member], mut stretches: Vec<Stretch>) {
        stretches.sort_by_key(|stretch| (stretch.start, stretch.position));
        for pair in stretches.windows(2).filter(|pair| pair[1].start < pair[0].end) {
            let (low, high) = (&pair[0], &pair[1]);
            let (earlier, later) = if low.position < high.position { (low, high) } else { (high, low) };
            let name = |stretch: &Stretch| self.session.names.text(members[stretch.position].name);
            let message = format!("`{}` at offset {} overlaps `{}`", name(later), later.start, name(earlier));
            let label = match earlier.end {
                u64::MAX => format!("this takes all from offset {} on", earlier.start),
                end => format!("this takes {} bytes from offset {}", end - earlier.start, earlier.start),
            };
            self.session
                .reports
                .error(members[later.position].span, message)
                .label(members[earlier.position].span, label);
        }
    }

    /// What is too large counts as empty from here on, so that what holds it is not reported too.
    fn bounded(&mut self, extent: Extent, span: Span) -> Extent {
        if extent.padded_size() <= MOST_BYTES {
            return extent;
        }
        let message = format!("this takes {} bytes, but a block must be smaller than 4 GiB", extent.padded_size());
        self.session.reports.error(span, message);
        Extent { size: 0, ..extent }
    }
}
