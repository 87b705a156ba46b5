//! The built-in functions that ask about any object.

use crate::interpreter::format::escape_non_ascii;
use crate::interpreter::prelude::*;
use crate::interpreter::types::object::attribute_name;

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("isinstance(object, classes, /)", |vm, args| vm.is_instance(&args[0], &args[1]).map(Value::from)),
    builtin("issubclass(subclass, classes, /)", |vm, args| match &args[0] {
        Value::Class(class) => vm.is_subclass(class, &args[1]).map(Value::from),
        _ => Err(type_error("issubclass() arg 1 must be a class")),
    }),
    builtin("repr(object, /)", |vm, args| vm.repr(&args[0]).map(Value::from)),
    builtin("ascii(object, /)", |vm, args| Ok(escape_non_ascii(&vm.repr(&args[0])?).into())),
    builtin("format(value, format_spec=, /)", |vm, args| {
        let spec = if args.get(1).is_some() { args.str(1)?.as_str() } else { "" };
        vm.format(&args[0], spec).map(Value::from)
    }),
    builtin("hash(object, /)", |vm, args| vm.hash(&args[0]).map(Value::from)),
    builtin("id(object, /)", |vm, args| Ok(vm.id(&args[0]).into())),
    builtin("callable(object, /)", |_, args| Ok(args[0].is_callable().into())),
    builtin("getattr(object, name, default=, /)", |vm, args| match args.get(2) {
        Some(default) => {
            Ok(vm.find_attribute_by(&args[0], attribute_name(&args[1])?)?.unwrap_or_else(|| default.clone()))
        }
        None => vm.get_attribute_often(&args[0], attribute_name(&args[1])?),
    }),
    builtin("hasattr(object, name, /)", |vm, args| {
        Ok(vm.find_attribute_by(&args[0], attribute_name(&args[1])?)?.is_some().into())
    }),
    builtin("setattr(object, name, value, /)", |vm, args| {
        vm.set_attribute_by(&args[0], attribute_name(&args[1])?, args[2].clone()).map(|()| Value::None)
    }),
    builtin("delattr(object, name, /)", |vm, args| {
        vm.delete_attribute(&args[0], attribute_name(&args[1])?).map(|()| Value::None)
    }),
];
