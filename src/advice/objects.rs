//! Advice for an operation that one of the program's own classes has no special method for.

use crate::interpreter::{Operation, Value};
use crate::syntax::ast::BinaryOp;

pub(super) fn advise(operation: Operation, value: &Value) -> Option<String> {
    let class = match value {
        Value::Class(class) if operation == Operation::Subscript => {
            return Some(format!("Call it with round brackets: `{}(...)`.", class.name));
        }
        Value::Class(class) if !class.is_native => {
            return Some(format!(
                "`{0}` without brackets is the class itself. Make an object with `{0}()`.",
                class.name
            ));
        }
        Value::Instance(instance) if !instance.class().is_native => &instance.class().name,
        _ => return None,
    };
    let calculate = "Calculate with one of the object's attributes";
    let (instead, method) = match operation {
        Operation::Binary(BinaryOp::Add) => (calculate, "__add__"),
        Operation::Binary(BinaryOp::Subtract) => (calculate, "__sub__"),
        Operation::Binary(BinaryOp::Multiply) => (calculate, "__mul__"),
        Operation::Binary(BinaryOp::Divide) => (calculate, "__truediv__"),
        Operation::Subscript => ("Read an attribute with a dot, as in `thing.name`", "__getitem__"),
        Operation::Iterate | Operation::Contains => ("Go through a list that the object holds", "__iter__"),
        Operation::Length => ("Use `len` on a list that the object holds", "__len__"),
        Operation::Compare => ("Compare one of the object's attributes, with `key=` if you are sorting", "__lt__"),
        Operation::Hash => ("Use one of the object's attributes as the key", "__hash__"),
        _ => return None,
    };
    Some(format!("{instead}, or give `{class}` a method `{method}`."))
}
