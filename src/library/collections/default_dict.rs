//! `collections.defaultdict`. The factory is the dict's subclass state.

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;

use crate::interpreter::prelude::*;
use crate::interpreter::types::dict::{self, DICT};

pub(super) static DEFAULT_DICT: NativeType = NativeType {
    name: "collections.defaultdict",
    module: "collections",
    base: Some(&DICT),
    construct: Some(builtin("defaultdict(*args, **kwargs)", construct)),
    methods: &[METHODS],
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("defaultdict.copy(self, /)", |vm, args| merge(vm, args, &[&args[0]])),
    builtin("@defaultdict.default_factory(self, factory=)", |_, args| match args.get(1) {
        Some(new) => Ok(factory(args)?.replace(new.clone())),
        None => Ok(factory(args)?.borrow().clone()),
    }),
    builtin("defaultdict.__copy__(self, /)", |vm, args| merge(vm, args, &[&args[0]])),
    builtin("defaultdict.__missing__(self, key, /)", missing),
    builtin("defaultdict.__or__(self, value, /)", |vm, args| merge(vm, args, &[&args[0], &args[1]])),
    builtin("defaultdict.__repr__(self, /)", repr),
    builtin("defaultdict.__ror__(self, value, /)", |vm, args| merge(vm, args, &[&args[1], &args[0]])),
];

fn factory<'a>(args: &Args<'a>) -> Result<&'a RefCell<Value>> {
    args.dict(0)?.subclass_state().ok_or_else(|| args.wrong_receiver())
}

fn new(vm: &mut Vm, factory: Value) -> Rc<Dict> {
    Dict::of_class(vm.class(&DEFAULT_DICT), factory)
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args.some(0).is_some_and(|factory| !vm.is_callable(factory)) {
        return Err(type_error("first argument must be callable or None"));
    }
    let made = new(vm, args.get(0).cloned().into());
    if args.values.len() > 1 || !args.keywords.is_empty() {
        let plain = Value::Class(vm.class(&DICT));
        let entries = vm.call_with(&plain, args.rest(1), args.keywords)?;
        dict::update(vm, &made, &entries)?;
    }
    Ok(Value::Dict(made))
}

/// A new one with the factory of `self`, and the entries of the `sources`.
fn merge(vm: &mut Vm, args: &Args, sources: &[&Value]) -> Result<Value> {
    if !sources.iter().all(|source| matches!(source, Value::Dict(_))) {
        return Ok(Value::NotImplemented);
    }
    let merged = new(vm, factory(args)?.borrow().clone());
    sources.iter().try_for_each(|source| dict::update(vm, &merged, source))?;
    Ok(Value::Dict(merged))
}

fn missing(vm: &mut Vm, args: &Args) -> Result<Value> {
    let factory = factory(args)?.borrow().clone();
    if factory.is_none() {
        return Err(key_error(args[1].clone()));
    }
    let value = vm.call(&factory, &[])?;
    args.dict(0)?.set(vm, args[1].clone(), value.clone())?;
    Ok(value)
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let factory = factory(args)?.borrow().clone();
    let mut out = CompactString::const_new("defaultdict(");
    vm.nested("while getting the repr of an object", |vm| vm.write_repr(&mut out, &factory))?;
    out.push_str(", ");
    vm.write_dict(&mut out, args.dict(0)?)?;
    Ok((out + ")").into())
}
