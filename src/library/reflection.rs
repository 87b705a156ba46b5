//! What the modules that are written in Python ask of classes, and cannot ask in Python without side effects.

use crate::interpreter::prelude::*;
use crate::interpreter::types::{alias, class};
use crate::source::SourceFile;

pub(super) const FUNCTIONS: &[Builtin] = &[
    // As it is stored in the class or an ancestor, or `None`.
    builtin("_member(class, name, /)", |_, args| Ok(args.class(0)?.lookup(args.str(1)?).into())),
    builtin("_own_members(owner, /)", |vm, args| {
        let members = match &args[0] {
            Value::Class(class) => class.own_members(),
            Value::Module(module) => module.members(),
            Value::Instance(instance) => instance.fields(&vm.shapes),
            _ => Vec::new(),
        };
        let copy = Dict::new();
        members.into_iter().for_each(|(name, member)| copy.set_str(&name, member));
        Ok(Value::Dict(copy))
    }),
    builtin("_alias(origin, arguments, /)", |vm, args| alias::new(vm, args[0].clone(), &args[1])),
    builtin("_read_only(dict, /)", |vm, args| Ok(class::read_only(vm, args.dict(0)?.clone()))),
    // The function that a `def` makes, whose lines are hidden as the module's own are.
    builtin("_define(source, variables, /)", |vm, args| {
        let (file, defined) = (SourceFile::library("<generated>", args.str(0)?), Dict::new());
        // A module's variables, and the built-ins behind them, are much quicker to read than a dict's.
        let home = vm.new_module("builtins", None);
        args.dict(1)?.entries().for_each(|(name, value)| home.set(name.as_str().unwrap_or_default(), value));
        vm.exec(&file, &Globals::Module(home), Some(&defined), false)?;
        Ok(defined.entries().next().map(|(_, function)| function).into())
    }),
];
