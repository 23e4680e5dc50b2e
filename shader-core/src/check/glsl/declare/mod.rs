//! Declarations of types, variables and blocks, and the qualifiers on them.

mod block;
mod defaults;
mod global;
mod heap;
mod initializer;
mod layout;
mod layout_ids;
mod modes;
mod qualifier;
mod sizing;
mod types;
mod variable;
mod varying;

pub(super) use block::Head;
pub(super) use defaults::Defaults;
pub(super) use global::GlobalFacts;
pub(super) use layout_ids::Sites;
pub(super) use modes::Modes;
pub(super) use qualifier::{Qualified, Storage};
pub(super) use sizing::{OpenArray, OpenArrays};
