//! The names that every program starts with.

mod console;
mod evaluate;
mod iterables;
mod numbers;
mod objects;
pub(super) mod patched;
pub(super) mod quick;

use super::prelude::*;
use super::types::{self, descriptor, iterator};
use crate::lacking::Lack;

static FUNCTIONS: [&[Builtin]; 5] =
    [console::FUNCTIONS, iterables::FUNCTIONS, numbers::FUNCTIONS, objects::FUNCTIONS, evaluate::FUNCTIONS];

static CLASSES: &[&NativeType] = &[
    &types::range::RANGE,
    &types::int::INT,
    &types::str::STR,
    &types::float::FLOAT,
    &types::int::BOOL,
    &types::list::LIST,
    &types::tuple::TUPLE,
    &types::dict::DICT,
    &types::set::SET,
    &types::set::FROZENSET,
    &types::bytes::BYTES,
    &types::range::SLICE,
    &types::object::OBJECT,
    &types::class::TYPE,
    &types::super_object::SUPER,
    &descriptor::PROPERTY,
    &descriptor::CLASS_METHOD,
    &descriptor::STATIC_METHOD,
    &iterator::ENUMERATE,
    &iterator::ZIP,
    &iterator::MAP,
    &iterator::FILTER,
    &iterator::REVERSED,
];

const CONSTANTS: [&str; 6] = ["IOError", "EnvironmentError", "NotImplemented", "Ellipsis", "__debug__", "__name__"];

/// Every name that `Vm::builtin` knows, but for those of library modules.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    let functions = FUNCTIONS.iter().copied().flatten().map(Builtin::name);
    functions.chain(CLASSES.iter().chain(exception::ALL).map(|class| class.name)).chain(CONSTANTS)
}

/// Whether it is the name of a function or of a class, exceptions apart.
pub(super) fn can_be_called(name: &str) -> bool {
    FUNCTIONS.iter().copied().flatten().any(|function| function.qualified_name == name)
        || CLASSES.iter().any(|class| class.name == name)
}

impl Vm {
    /// What a name means when no variable has it.
    pub fn builtin(&mut self, name: &str) -> Result<Option<Value>> {
        let mut functions = FUNCTIONS.iter().copied().flatten().chain(self.host.library_builtins());
        if let Some(function) = functions.find(|function| function.qualified_name == name) {
            return Ok(Some(Value::Builtin(function)));
        }
        let class_name = if matches!(name, "IOError" | "EnvironmentError") { "OSError" } else { name };
        if let Some(class) = CLASSES.iter().chain(exception::ALL).find(|class| class.name == class_name) {
            return Ok(Some(Value::Class(self.class(class))));
        }
        match name {
            "NotImplemented" => Ok(Some(Value::NotImplemented)),
            "Ellipsis" => Ok(Some(Value::Ellipsis)),
            "__debug__" => Ok(Some(Value::True)),
            "__name__" => Ok(Some("builtins".into())),
            _ => Lack::builtin(name).map_or(Ok(None), |lack| Err(lack.into())),
        }
    }
}
