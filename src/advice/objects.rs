//! Advice for an operation that one of the program's own classes has no special method for.

use super::Mistake;
use crate::interpreter::Value;

const OPERATORS: [(&str, &str); 4] = [("+", "__add__"), ("-", "__sub__"), ("*", "__mul__"), ("/", "__truediv__")];

pub(super) fn advise(mistake: &Mistake, values: &[Value]) -> Option<String> {
    let class = match values.first()? {
        Value::Class(class) if mistake.says("not subscriptable") => {
            return Some(format!("Call it with round brackets: `{}(...)`.", class.name));
        }
        Value::Class(class) if !class.is_native && mistake.says("'type'") => {
            return Some(format!(
                "`{0}` without brackets is the class itself. Make an object with `{0}()`.",
                class.name
            ));
        }
        Value::Instance(instance) if !instance.class().is_native => &instance.class().name,
        _ => return None,
    };
    let is_operator =
        |(symbol, _): &&(&str, &str)| ["", "="].iter().any(|end| mistake.says(&format!("for {symbol}{end}:")));
    let (instead, method) = match OPERATORS.iter().find(is_operator) {
        Some((_, method)) => ("Calculate with one of the object's attributes", *method),
        None if mistake.says("not subscriptable") => {
            ("Read an attribute with a dot, as in `thing.name`", "__getitem__")
        }
        None if mistake.says("not iterable") => ("Go through a list that the object holds", "__iter__"),
        None if mistake.says("has no len") => ("Use `len` on a list that the object holds", "__len__"),
        None if mistake.says("'<' not") || mistake.says("'>' not") => {
            ("Compare one of the object's attributes, with `key=` if you are sorting", "__lt__")
        }
        None if mistake.says("unhashable") => ("Use one of the object's attributes as the key", "__hash__"),
        None => return None,
    };
    Some(format!("{instead}, or give `{class}` a method `{method}`."))
}
