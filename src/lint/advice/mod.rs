//! What to try when a name, attribute, keyword or module does not exist. `check` and runtime errors both use it.

mod attribute;
pub(super) mod name;
mod origin;

pub(super) use attribute::function_as_method;
pub(crate) use attribute::{for_attribute, for_function_as_method, for_member, for_painter_attribute};
pub(crate) use name::for_name;
pub(crate) use origin::{NONE_VALUE, for_hidden_function, for_none};

use super::{Modules, painter};
use crate::english::spelling;
use crate::library;
use crate::resolve::top_level;
use crate::source::{Diagnostic, Label, Location};

/// Help for a diagnostic, and the place of the cause if that lies elsewhere.
pub(crate) struct Advice {
    pub(super) help: String,
    cause: Option<Label>,
}

impl Advice {
    pub fn new(help: impl Into<String>) -> Self {
        Self { help: help.into(), cause: None }
    }

    pub fn because(self, location: Location, text: impl Into<String>) -> Self {
        Self { cause: Some(Label { location, text: text.into() }), ..self }
    }

    pub fn add_to(self, mut diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.labels.extend(self.cause);
        diagnostic.help(self.help)
    }
}

fn did_you_mean(word: &str, known: &[impl AsRef<str>]) -> Option<String> {
    spelling::closest(word, known.iter().map(AsRef::as_ref)).map(|meant| format!("Did you mean `{meant}`?"))
}

/// Such as "`a`, `b` and `c`".
pub(crate) fn listed(words: &[impl AsRef<str>]) -> String {
    let quoted: Vec<String> = words.iter().map(|word| format!("`{}`", word.as_ref())).collect();
    match quoted.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => quoted.concat(),
    }
}

/// For a keyword argument that a function with the parameters `known` does not take.
pub(crate) fn for_keyword(name: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).filter(|&parameter| parameter != "self").collect();
    let known = known.as_slice();
    did_you_mean(name, known).unwrap_or_else(|| match known {
        [] => format!("Leave out `{name}=`."),
        [_] => format!("Its only parameter is {}.", listed(known)),
        _ => format!("Its parameters are {}.", listed(known)),
    })
}

/// For a module that does not exist.
pub(crate) fn for_module(dotted_name: &str, project: &dyn Modules) -> String {
    if let Some(stem) = dotted_name.strip_suffix(".py") {
        return format!("Leave out the `.py`: the module is called `{stem}`.");
    }
    if dotted_name.eq_ignore_ascii_case("painter") {
        return "Write `from neighborhood import Painter`.".to_owned();
    }
    let (package, member) = dotted_name.rsplit_once('.').unwrap_or(("", dotted_name));
    let home = if member == "Painter" { Some(painter::MODULE) } else { name::library_module(member) };
    if let Some(home) = home.filter(|home| package.is_empty() || package == *home) {
        return format!("`{member}` is not a module, but is in one. Write `from {home} import {member}`.");
    }
    let mut known = project.module_names();
    known.extend(library::names().map(String::from));
    did_you_mean(top_level(dotted_name), &known).unwrap_or_else(|| {
        let file = dotted_name.replace('.', "/");
        format!("If it is your own module, put `{file}.py` beside the program, or name its folder with `--lib`.")
    })
}

/// For a call with the wrong number of arguments, if `name` is one of the painter's methods or its class.
pub(crate) fn for_painter_call(name: &str) -> Option<String> {
    let method = if name == "Painter" { painter::constructor() } else { painter::method(name)? };
    Some(match name {
        "move" | "turn_left" | "take_paint" => {
            format!("`{name}()` does it once. To repeat it, put it in a loop such as `for i in range(3):`.")
        }
        "Painter" => format!("Give x, y, direction and paint, as in `{}`.", method.example()),
        _ => format!("Call it like this: `{}`.", method.example()),
    })
}

/// Whether `Painter.__init__` is what gives a painter this attribute.
pub(crate) fn is_painter_state(name: &str) -> bool {
    painter::has_attribute(name)
}

/// For a method called on a class in place of one of its objects.
pub(crate) fn for_uncalled_class(class: &str) -> String {
    format!(
        "`{class}` without brackets is the class itself. Make an object with `{class}()`, and call the method on that."
    )
}
