//! What the `neighborhood` module offers, as far as a program's text can be checked against it.

use compact_str::CompactString;

use crate::interpreter::Builtin;
use crate::library::{self, neighborhood};

pub(crate) use neighborhood::has_attribute;

pub(crate) const MODULE: &str = "neighborhood";

#[derive(Clone, PartialEq)]
pub(crate) struct Method {
    pub name: &'static str,
    /// Without `self`, and without the two more that `paint(r, g, b)` takes.
    pub parameters: Vec<CompactString>,
    /// How many of the parameters have no default.
    pub required: usize,
}

fn builtins() -> impl Iterator<Item = &'static Builtin> {
    neighborhood::PAINTER.methods.iter().copied().flatten()
}

fn described(name: &'static str, builtin: &Builtin) -> Method {
    let parameters = builtin.parameters().into_iter().skip(1).map(|parameter| parameter.name);
    let most = if name == "paint" { 1 } else { usize::MAX };
    Method { name, parameters: parameters.take(most).collect(), required: builtin.fewest - 1 }
}

pub(crate) fn constructor() -> Method {
    described("Painter", builtins().find(|builtin| builtin.name() == "__init__").expect("a painter has `__init__`"))
}

/// Each is also a function of the module.
pub(crate) fn method(name: &str) -> Option<Method> {
    builtins()
        .find(|builtin| builtin.name() == name && !name.starts_with('_'))
        .map(|builtin| described(builtin.name(), builtin))
}

pub(crate) fn method_names<'a>() -> impl Iterator<Item = &'a str> {
    builtins().map(Builtin::name).filter(|name| !name.starts_with('_')).map(|name| -> &'a str { name })
}

/// What `from neighborhood import *` binds.
pub(crate) fn star_names<'a>() -> impl Iterator<Item = &'a str> {
    ["Painter", "painter"].into_iter().chain(method_names())
}

pub(crate) fn module_has(name: &str) -> bool {
    let mut classes = library::find(MODULE).into_iter().flat_map(|module| module.classes);
    method(name).is_some()
        || classes.any(|class| class.name == name)
        || library::find(&format!("{MODULE}.{name}")).is_some()
}

impl Method {
    pub fn gives_answer(&self) -> bool {
        ["get_", "is_", "has_", "can_"].iter().any(|prefix| self.name.starts_with(prefix))
    }

    /// A call with example arguments, such as `paint("red")`.
    pub fn example(&self) -> String {
        let arguments = match self.name {
            "paint" => "\"red\"",
            "set_paint" => "10",
            "Painter" => "0, 0, \"east\", 10",
            _ => "",
        };
        format!("{}({arguments})", self.name)
    }
}
