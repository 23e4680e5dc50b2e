//! `push_constants`, and the ranges of `LAYOUT`.

use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::Entries;
use super::listing::Listing;
use super::names::name_or;
use super::text::{docs, slice};

#[derive(Clone, Copy)]
struct Range {
    stages: u32,
    start: u32,
    end: u32,
}

/// The push-constant ranges of a pipeline.
///
/// Vulkan allows a stage one range, and a push must name every stage whose range it touches, all of which must cover
/// it. Joining the ranges that overlap is what lets each struct go in one call.
pub(super) struct PushRanges(Vec<Range>);

impl PushRanges {
    /// `blocks` has, for each shader, the offset and the size of each of its push blocks.
    pub(super) fn new(shaders: &[Embedded<'_>], blocks: &[Vec<(u32, u32)>]) -> Self {
        let mut ranges: Vec<Range> = Vec::new();
        for (shader, blocks) in shaders.iter().zip(blocks) {
            for &(start, size) in blocks.iter().filter(|block| block.1 > 0) {
                let mut new = Range { stages: shader.stage_flags(), start, end: start.saturating_add(size) };
                while let Some(at) = ranges.iter().position(|old| old.meets(new)) {
                    let old = ranges.swap_remove(at);
                    new = Range {
                        stages: old.stages | new.stages,
                        start: old.start.min(new.start),
                        end: old.end.max(new.end),
                    };
                }
                ranges.push(new);
            }
        }
        ranges.sort_by_key(|range| range.start);
        Self(ranges)
    }

    /// A slice expression of `PushRange`.
    pub(super) fn expression(&self) -> String {
        slice(self.0.iter().map(|range| expression(range.stages, range.start, range.end - range.start)))
    }

    pub(super) fn write(
        &self,
        out: &mut Contents,
        shaders: &[Embedded<'_>],
        blocks: &[Vec<(u32, u32)>],
        entries: &mut Entries<'_>,
    ) {
        let mut listing = Listing::default();
        for (shader, blocks) in shaders.iter().zip(blocks) {
            let range = self.0.iter().find(|range| range.stages & shader.stage_flags() != 0);
            let stages = range.map_or(shader.stage_flags(), |range| range.stages);
            for (block, &(offset, size)) in shader.interface.push_constants.iter().zip(blocks) {
                let definition = &shader.interface.structs[block.block];
                let name = name_or(name_or(&block.name, &definition.name), "push");
                let docs = docs(&definition.declaration, &format!("{size} bytes from offset {offset}."));
                listing.add(
                    name,
                    shader,
                    (docs, format!("__embed::PushRange = {}", expression(stages, offset, size))),
                    entries,
                );
            }
        }
        listing.write(out, "push_constants", "The stages, offset and size to push each block with.");
    }
}

impl Range {
    fn meets(self, other: Self) -> bool {
        self.stages & other.stages != 0 || self.start < other.end && other.start < self.end
    }
}

fn expression(stages: u32, offset: u32, size: u32) -> String {
    format!("__embed::PushRange::new({stages:#x}, {offset}, {size})")
}
