//! From text to an AST: the layout pass, the pest parse, and the wording of syntax mistakes.

pub(crate) mod ast;
