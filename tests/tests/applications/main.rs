//! Generated modules at work, as an engine uses them: with `ash` on the device, and with hot reload.

mod descriptors;
mod reload;
mod round_trip;
mod stages;
