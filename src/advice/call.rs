//! Advice for a call whose arguments do not fit.

use super::{Advice, Mistake, did_you_mean, listed, parent};
use crate::analysis::painter;
use crate::english::{counted, spelling};
use crate::interpreter::{Class, Function, Misfit, Value};
use crate::source::Location;
use crate::syntax::ast::ParameterKind;

pub(super) const SELF_IS_PASSED: &str =
    "The object before the dot is passed as `self` for you. Leave it out of the call's brackets.";

pub(super) fn advise(mistake: &Mistake, callee: &Value, arguments: &[Value], misfit: Misfit) -> Option<Advice> {
    match callee {
        Value::Method(method) => advise(mistake, &method.function, arguments, misfit),
        Value::Class(class) => misspelt_initializer(class).or_else(|| {
            Some(Advice::new(format!("To take arguments, `{}` needs a method `def __init__(self, ...):`.", class.name)))
        }),
        Value::Function(function) => Some(for_function(mistake, function, arguments, misfit)),
        Value::Builtin(builtin) => {
            let class = builtin.qualified_name.split_once('.').map(|(class, _)| class);
            let is_on_painter = arguments.first().is_some_and(|first| matches!(first, Value::Instance(_)));
            match (class, builtin.name()) {
                (Some("Painter"), _) if !is_on_painter => Some(for_uncalled_class("Painter")),
                (Some("Painter"), "__init__") => for_painter_call("Painter"),
                (_, name) => for_painter_call(name),
            }
            .or_else(|| Some(super::builtin::advise(builtin, arguments.len(), misfit)))
            .map(Advice::new)
        }
        _ => None,
    }
}

fn for_function(mistake: &Mistake, function: &Function, arguments: &[Value], misfit: Misfit) -> Advice {
    let code = &function.code;
    let name = &code.routine.name;
    let file = &code.routine.file;
    let is_static = file.slice(code.routine.span).starts_with("@staticmethod");
    let class = code.qualified_name.rsplit('.').nth(1).filter(|&owner| owner != "<locals>" && !is_static);
    let receiver = arguments.first().and_then(Value::own_class);
    let receiver = receiver.filter(|own| class.is_none_or(|class| own.lineage().any(|known| known.name == class)));
    let member = receiver.and_then(|class| class.lookup(name));
    let is_on_object = member.is_some();
    let parameters = code.parameters.iter().filter(|parameter| parameter.kind <= ParameterKind::Ordinary);
    let optional = parameters.clone().filter(|parameter| parameter.optional).count();
    let parameters: Vec<&str> = parameters.map(|parameter| parameter.name.as_str()).collect();
    let has_self = matches!(parameters.first(), Some(&("self" | "cls")));
    // For the others, it is the program that chooses the arguments.
    let is_special = name.starts_with("__") && name.ends_with("__") && !matches!(&**name, "__init__" | "__call__");
    let help = match class {
        None if file.is_library() && file.name() == "json" && matches!(&**name, "dump" | "dumps") => {
            "`json.dump(value, file)` writes to an open file, and `json.dumps(value)` gives back text.".to_owned()
        }
        None if is_static && has_self && misfit == Misfit::TooFew => {
            format!("A `@staticmethod` gets no `{0}`. Remove that line, or take `{0}` out of the `def`.", parameters[0])
        }
        Some(_) if member.is_some_and(|member| member.is_property()) => match arguments {
            [_] => {
                format!("Only a setter, marked `@{name}.setter`, gets a value. Otherwise write `def {name}(self):`.")
            }
            _ => format!("A setter gets the object and the new value. Write `def {name}(self, value):`."),
        },
        Some(_) if is_on_object && !has_self && arguments.len() == parameters.len() + 1 => {
            let header = ["self"].iter().chain(&parameters).copied().collect::<Vec<_>>().join(", ");
            format!("A method gets its object as the first argument. Write `def {name}({header}):`.")
        }
        Some(_) if is_on_object && is_special && !mistake.code().contains(&**name) => {
            match (&**name, arguments.len()) {
                ("__exit__", _) => {
                    "`with` passes three values about any error. Write `def __exit__(self, kind, error, traceback):`."
                        .into()
                }
                (_, 1) => format!("Python passes this method only its object. Write `def {name}(self):`."),
                (_, given) => format!(
                    "Python passes this method its object and {}. Give the `def` one parameter for each.",
                    counted(given - 1, "more value")
                ),
            }
        }
        Some(_) if has_self && misfit == Misfit::TooMany && matches!(arguments, [own, first, ..] if own.is(first)) => {
            SELF_IS_PASSED.to_owned()
        }
        Some(class) if !is_on_object && parameters.first() == Some(&"self") => {
            match mistake.calls[0].routine.name == *name && parent::is_inherited(mistake, class) {
                true => for_parent_call(class, name),
                false => for_uncalled_class(class),
            }
        }
        _ if matches!(misfit, Misfit::Naming | Misfit::Twice) => "Compare the call with the `def`.".to_owned(),
        _ => match &parameters[usize::from(has_self && (class.is_some() || is_on_object))..] {
            [] => "Leave the brackets of the call empty, or add a parameter to the `def`.".to_owned(),
            wanted if misfit == Misfit::TooFew && optional > 0 && optional < wanted.len() => {
                format!("Give it at least {}.", listed(&wanted[..wanted.len() - optional]))
            }
            [only] => format!("Give it one value, for `{only}`."),
            wanted => format!("Give it one value for each of {}.", listed(wanted)),
        },
    };
    let place = (!file.is_library()).then(|| Location::new(file, code.routine.span));
    Advice::new(help).because(place, "defined here")
}

/// For a method that calls the one it overrides through the class, but leaves out the object.
fn for_parent_call(class: &str, name: &str) -> String {
    format!("A call through the class needs `self` first. Write `{class}.{name}(self, ...)`, or `super().{name}(...)`.")
}

/// The `def` of a method that a class of the program has itself.
pub(super) fn own_method(class: &Class, name: &str) -> Option<Location> {
    let Value::Function(function) = class.own_member(name)?.get() else { return None };
    Some(Location::new(&function.code.routine.file, function.code.routine.span))
}

/// A method such as `__int__` or `_init_` in the class or a parent, before any real `__init__`.
pub(super) fn misspelt_initializer(class: &Class) -> Option<Advice> {
    class.lineage().take_while(|class| class.own_member("__init__").is_none()).find_map(|class| {
        let members = class.own_members();
        let meant = spelling::closest("__init__", members.iter().map(|(name, _)| name.as_str()))?;
        // A real `__int__` returns a number.
        let place = own_method(class, meant).filter(|place| !place.file.slice(place.span).contains("return "))?;
        let help = format!("Rename `{meant}` to `__init__`, with two underscores on each side.");
        Some(Advice::new(help).because(place, "this never runs"))
    })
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

/// For a method called on a class in place of one of its objects.
pub(crate) fn for_uncalled_class(class: &str) -> String {
    format!(
        "`{class}` without brackets is the class itself. Make an object with `{class}()`, and call the method on that."
    )
}
