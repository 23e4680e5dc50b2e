//! Transform feedback: where each captured output lies in its buffer.
//!
//! Afterwards a captured variable or member has its offset, and the variable has the buffer and the stride.

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::varyings::per_vertex_type;
use crate::layout::default_length;
use crate::layout::rules::{Extent, round_up};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{GlobalId, Module};
use crate::types::{Constants, Qualifiers, StructId, Type, TypeId, Types};

/// Sizes stop growing here, which is past any stride and far from overflow.
const TOO_LARGE: u64 = 1 << 32;

struct Capture {
    name: Symbol,
    span: Span,
    start: u64,
    extent: Extent,
    stream: u8,
}

#[derive(Default)]
struct Buffer {
    captures: Vec<Capture>,
    /// The stride that the source gives, and where.
    stride: Option<(u32, Span)>,
    variables: Vec<GlobalId>,
}

fn mentions_feedback(qualifiers: &Qualifiers) -> bool {
    qualifiers.xfb_buffer.is_some() || qualifiers.xfb_offset.is_some() || qualifiers.xfb_stride.is_some()
}

pub(super) fn assign(session: &mut Session, module: &mut Module) {
    let mut feedback = None;
    for id in module.globals.ids() {
        let global = &module.globals[id];
        if !matches!(global.storage, StorageClass::Output) {
            continue;
        }
        let block = match module.types.get(module.types.innermost(global.ty)) {
            Type::Struct(block) if module.types.structs[block].is_block => Some(block),
            _ => None,
        };
        let members = block.map_or(&[][..], |block| &module.types.structs[block].members);
        if mentions_feedback(&global.qualifiers) || members.iter().any(|member| mentions_feedback(&member.qualifiers)) {
            feedback.get_or_insert_with(Feedback::default).add(session, module, id, block);
        }
    }
    for (number, buffer) in feedback.into_iter().flat_map(|feedback| feedback.buffers.into_iter().enumerate()) {
        finish(session, module, number as u8, buffer);
    }
}

#[derive(Default)]
struct Feedback {
    buffers: Vec<Buffer>,
    sizes: Sizes,
}

impl Feedback {
    fn add(&mut self, session: &mut Session, module: &mut Module, id: GlobalId, block: Option<StructId>) {
        let global = module.globals[id];
        let members = block.map_or(&[][..], |block| &module.types.structs[block].members);
        let of_members = members.iter().find_map(|member| member.qualifiers.xfb_buffer);
        let number = global.qualifiers.xfb_buffer.or(of_members).unwrap_or(0) as usize;
        if self.buffers.len() <= number {
            self.buffers.resize_with(number + 1, Buffer::default);
        }
        let (buffer, stream) = (&mut self.buffers[number], global.qualifiers.stream.unwrap_or(0));
        buffer.variables.push(id);
        buffer.note_stride(session, global.qualifiers.xfb_stride, global.span);

        let Some(block) = block else {
            if let Some(start) = global.qualifiers.xfb_offset {
                let ty = per_vertex_type(module, id);
                let extent = self.sizes.of(&module.types, &mut module.constants, ty);
                buffer.captures.push(Capture {
                    name: global.name,
                    span: global.span,
                    start: start.into(),
                    extent,
                    stream,
                });
            }
            return;
        };
        // Only the offset of a block captures the members that have none.
        let mut free = module.globals[id].qualifiers.xfb_offset.take().map(u64::from);
        for position in 0..module.types.structs[block].members.len() {
            let member = module.types.structs[block].members[position];
            buffer.note_stride(session, member.qualifiers.xfb_stride, member.span);
            let extent = self.sizes.of(&module.types, &mut module.constants, member.ty);
            let following = free.map(|free| if position == 0 { free } else { round_up(free, extent.align) });
            let start = member.qualifiers.xfb_offset.map(u64::from).or(following);
            if let Some(start) = start {
                buffer.captures.push(Capture { name: member.name, span: member.span, start, extent, stream });
                free = free.map(|_| start + extent.size);
            }
            let qualifiers = &mut module.types.structs[block].members[position].qualifiers;
            (qualifiers.xfb_buffer, qualifiers.xfb_stride) = (None, None);
            qualifiers.xfb_offset = start.map(|start| start as u32);
        }
    }
}

impl Buffer {
    fn note_stride(&mut self, session: &mut Session, stride: Option<u32>, span: Span) {
        let Some(stride) = stride else { return };
        let (known, first) = *self.stride.get_or_insert((stride, span));
        if known != stride {
            let message = format!("`xfb_stride` is {stride} here, but {known} for the same buffer before");
            session.reports.error(span, message).label(first, "first given here");
        }
    }
}

fn finish(session: &mut Session, module: &mut Module, number: u8, mut buffer: Buffer) {
    check_captures(session, number, &mut buffer.captures);
    let align = buffer.captures.iter().map(|capture| capture.extent.align).max().unwrap_or(1);
    let last = buffer.captures.iter().max_by_key(|capture| capture.start + capture.extent.size);
    let end = last.map_or(0, |capture| capture.start + capture.extent.size);
    let stride = buffer.stride.map_or(round_up(end, align).min(u32::MAX.into()) as u32, |(stride, _)| stride);
    if let Some(capture) = last.filter(|_| end > stride.into()) {
        let name = session.names.text(capture.name);
        let message = format!("`{name}` ends at byte {end}, past the stride of buffer {number}, which is {stride}");
        session.reports.error(capture.span, message);
    } else if let Some((_, span)) = buffer.stride.filter(|_| !stride.is_multiple_of(align)) {
        session.reports.error(span, format!("`xfb_stride` is {stride}, expected a multiple of {align}"));
    }
    let is_written = buffer.stride.is_some() || last.is_some();
    for id in buffer.variables {
        let qualifiers = &mut module.globals[id].qualifiers;
        (qualifiers.xfb_buffer, qualifiers.xfb_stride) = is_written.then_some((number, stride)).unzip();
    }
}

fn check_captures(session: &mut Session, number: u8, captures: &mut [Capture]) {
    let Session { names, reports, .. } = session;
    for capture in captures.iter().filter(|capture| !capture.start.is_multiple_of(capture.extent.align.into())) {
        let (name, start, align) = (names.text(capture.name), capture.start, capture.extent.align);
        reports.error(capture.span, format!("the `xfb_offset` of `{name}` is {start}, expected a multiple of {align}"));
    }
    captures.sort_by_key(|capture| capture.start);
    for pair in captures.windows(2) {
        let fault = if pair[1].start < pair[0].start + pair[0].extent.size {
            "overlap in"
        } else if pair[1].stream != pair[0].stream {
            "belong to different streams, so they cannot share"
        } else {
            continue;
        };
        let (first, second) =
            if pair[0].span.start < pair[1].span.start { (&pair[0], &pair[1]) } else { (&pair[1], &pair[0]) };
        let (a, b) = (names.text(first.name), names.text(second.name));
        reports
            .error(second.span, format!("`{a}` and `{b}` {fault} transform feedback buffer {number}"))
            .label(first.span, format!("this takes {} bytes from offset {}", first.extent.size, first.start));
    }
}

/// What types take in a buffer, where each is aligned to its widest scalar and padded to that.
#[derive(Default)]
struct Sizes(FxHashMap<StructId, Extent>);

impl Sizes {
    fn of(&mut self, types: &Types, constants: &mut Constants, ty: TypeId) -> Extent {
        if let Some(shape) = ty.shape() {
            return Extent {
                size: u64::from(shape.scalar.size()) * u64::from(shape.components()),
                align: shape.scalar.size(),
            };
        }
        match types.get(ty) {
            Type::Array { element, length, .. } => {
                let element = self.of(types, constants, element);
                let size = element.size * u64::from(default_length(types, constants, length));
                Extent { size: size.min(TOO_LARGE), ..element }
            }
            Type::Struct(id) if self.0.contains_key(&id) => self.0[&id],
            Type::Struct(id) => {
                let mut whole = Extent::EMPTY;
                for member in &types.structs[id].members {
                    let part = self.of(types, constants, member.ty);
                    whole = Extent {
                        size: round_up(whole.size, part.align) + part.size,
                        align: whole.align.max(part.align),
                    };
                }
                whole.size = whole.padded_size().min(TOO_LARGE);
                self.0.insert(id, whole);
                whole
            }
            _ => Extent::ADDRESS,
        }
    }
}
