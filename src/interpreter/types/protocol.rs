//! The special methods that the built-in types share. Operators do not go through them; they exist to be called by name.

use crate::interpreter::prelude::*;
use crate::syntax::ast::CompareOp::{self, *};

/// The receiver without its subclass, whose override may be the very method that is calling this one.
fn plain(args: &Args) -> Result<Value> {
    Ok(match &args[0] {
        Value::Tuple(items) if items.class().is_some() => Value::tuple(items.to_vec()),
        Value::Dict(dict) if dict.class().is_some() => Value::Dict(dict.copy()),
        Value::Instance(_) => return Err(args.wrong_receiver()),
        other => other.clone(),
    })
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result<Value> {
    match (&args[0], &args[1]) {
        (int, Value::Float(_)) if int.is_int() => Ok(Value::NotImplemented),
        (_, other) => vm.compare_one_way(op, &plain(args)?, other),
    }
}

pub(super) const VALUE: &[Builtin] = &[
    builtin("__repr__(self, /)", |vm, args| Ok(vm.repr(&plain(args)?)?.into())),
    builtin("__hash__(self, /)", |vm, args| Ok(vm.hash(&plain(args)?)?.into())),
    builtin("__eq__(self, value, /)", |vm, args| compare(vm, args, Equal)),
    builtin("__ne__(self, value, /)", |vm, args| compare(vm, args, NotEqual)),
    builtin("__lt__(self, value, /)", |vm, args| compare(vm, args, Less)),
    builtin("__le__(self, value, /)", |vm, args| compare(vm, args, LessOrEqual)),
    builtin("__gt__(self, value, /)", |vm, args| compare(vm, args, Greater)),
    builtin("__ge__(self, value, /)", |vm, args| compare(vm, args, GreaterOrEqual)),
];

pub(super) const COLLECTION: &[Builtin] = &[
    builtin("__len__(self, /)", |vm, args| Ok(vm.length(&plain(args)?)?.into())),
    builtin("__iter__(self, /)", |vm, args| vm.iterator(&plain(args)?)),
    builtin("__contains__(self, key, /)", |vm, args| Ok(vm.contains(&plain(args)?, &args[1])?.into())),
];

pub(super) const SEQUENCE: &[Builtin] = &[
    COLLECTION[0],
    COLLECTION[1],
    COLLECTION[2],
    builtin("__getitem__(self, key, /)", |vm, args| vm.get_item(&plain(args)?, &args[1])),
];

/// For `list[int]` and its like.
pub(crate) const GENERIC: &[Builtin] =
    &[builtin("__class_getitem__(cls, item, /)", |vm, args| super::alias::new(vm, args[0].clone(), &args[1]))];

/// The `setup` of a type whose values can change.
pub(crate) fn unhashable(_: &mut Vm, class: &std::rc::Rc<Class>) -> Result<()> {
    class.define("__hash__", Value::None);
    Ok(())
}
