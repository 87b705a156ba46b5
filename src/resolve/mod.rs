//! From an AST to a checked one: scopes become slots, and what we leave out is refused.

pub(crate) mod modules;
pub(crate) mod refuse;
pub(crate) mod rules;
