//! The order of markers and terminators, and where each may stand.

use super::Verdict;
use crate::ir::{Function, Kind};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Function,
    Then,
    Else,
    Body,
    Continuing,
    /// Between a `Switch` and its first case.
    Selector,
    Case,
}

/// An open construct, with the jumps that may leave its current region.
#[derive(Clone, Copy)]
struct Region {
    part: Part,
    may_leave_loop: bool,
    may_leave_switch: bool,
    may_return: bool,
    defaults: u32,
}

pub(super) fn check(function: &Function) -> Verdict {
    let mut region =
        Region { part: Part::Function, may_leave_loop: false, may_leave_switch: false, may_return: true, defaults: 0 };
    let mut outer = Vec::new();
    let mut previous = Kind::Parameter(None);
    for (position, &id) in function.body.iter().enumerate() {
        let kind = function.insts[id].kind;
        let is_marker = matches!(kind, Kind::Else | Kind::Continuing | Kind::Case(_) | Kind::End);
        if is_marker != (previous.is_terminator() || region.part == Part::Selector) {
            return Err((position, "a region does not end in exactly one terminator"));
        }
        if !may_stand(kind, previous, region) {
            return Err((position, "an instruction stands where the grammar does not allow it"));
        }
        match kind {
            Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => outer.push(region),
            Kind::End => region = outer.pop().unwrap_or(region),
            _ => {}
        }
        region = match kind {
            Kind::If(_) => Region { part: Part::Then, ..region },
            Kind::Else => Region { part: Part::Else, ..region },
            Kind::Loop(_) => Region { part: Part::Body, may_leave_loop: true, may_leave_switch: false, ..region },
            Kind::Continuing => Region { part: Part::Continuing, may_leave_loop: false, may_return: false, ..region },
            Kind::Switch(_) => Region { part: Part::Selector, may_leave_switch: true, defaults: 0, ..region },
            Kind::Case(labels) => {
                Region { part: Part::Case, defaults: region.defaults + u32::from(labels.is_empty()), ..region }
            }
            _ => region,
        };
        previous = kind;
    }
    if region.part != Part::Function || !previous.is_terminator() {
        return Err((function.body.len().saturating_sub(1), "the function does not end in a terminator"));
    }
    Ok(())
}

fn may_stand(kind: Kind, previous: Kind, region: Region) -> bool {
    match kind {
        Kind::Parameter(_) => matches!(previous, Kind::Parameter(_)),
        Kind::Argument => {
            matches!(previous, Kind::Argument | Kind::Loop(_) | Kind::Continuing | Kind::Case(_) | Kind::End)
        }
        Kind::Else => region.part == Part::Then,
        Kind::Continuing => region.part == Part::Body,
        Kind::Case(_) => matches!(region.part, Part::Selector | Part::Case),
        Kind::End => match region.part {
            Part::Else => true,
            Part::Continuing => matches!(previous, Kind::Repeat),
            Part::Case => region.defaults == 1 && !matches!(previous, Kind::FallThrough),
            _ => false,
        },
        Kind::Join => matches!(region.part, Part::Then | Part::Else),
        Kind::Continue | Kind::BreakLoop => region.may_leave_loop,
        Kind::BreakSwitch => region.may_leave_switch,
        Kind::Repeat => region.part == Part::Continuing,
        Kind::FallThrough => region.part == Part::Case,
        Kind::Return | Kind::Stop(_) => region.may_return,
        _ => true,
    }
}

impl Kind {
    pub(super) fn is_terminator(self) -> bool {
        use Kind::*;
        matches!(self, Join | Continue | Repeat | BreakLoop | BreakSwitch | FallThrough | Return | Stop(_))
    }
}
