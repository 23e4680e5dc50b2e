//! The syntax tree and the parsers.
