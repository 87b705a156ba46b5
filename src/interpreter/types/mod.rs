//! The built-in types as programs see them: a table of methods for each.

pub(crate) mod alias;
pub(crate) mod bytes;
pub(crate) mod class;
pub(crate) mod descriptor;
pub(crate) mod dict;
pub(crate) mod dict_view;
pub(crate) mod exception;
pub(crate) mod float;
pub(crate) mod function;
pub(crate) mod generator;
pub(crate) mod int;
pub(crate) mod iterator;
pub(crate) mod list;
pub(crate) mod module;
pub(super) mod number;
pub(crate) mod object;
pub(crate) mod protocol;
pub(crate) mod range;
pub(crate) mod set;
pub(crate) mod singleton;
pub(crate) mod str;
pub(crate) mod super_object;
pub(crate) mod tuple;
