//! `collections.defaultdict`. The factory is the payload.

use std::rc::Rc;

use compact_str::CompactString;

use crate::interpreter::prelude::*;
use crate::interpreter::types::dict::{self, DICT};
use crate::interpreter::types::int::INT;

pub(crate) static DEFAULT_DICT: NativeType = NativeType {
    name: "collections.defaultdict",
    module: "collections",
    base: Some(&DICT),
    construct: Some(builtin("defaultdict(*args, **kwargs)", |vm, args| {
        let entries = Dict::new();
        let made = Instance::around(vm.class(&DEFAULT_DICT), Value::Dict(entries.clone()));
        fill(vm, &made, &entries, args.values, args.keywords).map(|()| Value::Instance(made))
    })),
    methods: &[METHODS],
    subclassable: true,
    counts_from_zero: Some(|dict| {
        dict.peek_payload(|factory| matches!(factory, Value::Class(class) if class.is(&INT))) == Some(true)
    }),
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("defaultdict.copy(self, /)", |vm, args| like(vm, args, &args[0])),
    builtin("@defaultdict.default_factory(self, factory=)", |_, args| {
        args.get(1).map(|new| args.instance().map(|instance| instance.set_payload(new.clone()))).transpose()?;
        Ok(factory(args))
    }),
    builtin("defaultdict.__copy__(self, /)", |vm, args| like(vm, args, &args[0])),
    builtin("defaultdict.__init__(self, /, *args, **kwargs)", |vm, args| {
        let entries = args.dict(0)?;
        fill(vm, args.instance()?, entries, args.rest(1), args.keywords).map(|()| Value::None)
    }),
    builtin("defaultdict.__missing__(self, key, /)", missing),
    builtin("defaultdict.__or__(self, value, /)", |vm, args| merge(vm, args, &args[0], &args[1])),
    builtin("defaultdict.__repr__(self, /)", repr),
    builtin("defaultdict.__ror__(self, value, /)", |vm, args| merge(vm, args, &args[1], &args[0])),
];

fn factory(args: &Args) -> Value {
    args.peek_payload(Value::clone).unwrap_or(Value::None)
}

fn fill(vm: &mut Vm, instance: &Rc<Instance>, own: &Rc<Dict>, arguments: &[Value], keywords: &[Keyword]) -> Result<()> {
    let (factory, others) = arguments.split_first().unwrap_or((&Value::None, &[]));
    if !factory.is_none() && !factory.is_callable() {
        return Err(type_error("first argument must be callable or None")
            .help("Give it a type or a function that makes the default, such as `int` for 0 or `list` for `[]`."));
    }
    instance.set_payload(factory.clone());
    match (others, keywords) {
        ([], []) => Ok(()),
        ([entries], []) => dict::update(vm, own, entries),
        _ => {
            let plain = Value::Class(vm.class(&DICT));
            vm.call_with(&plain, others, keywords).and_then(|entries| dict::update(vm, own, &entries))
        }
    }
}

/// A new one with the class and the factory of `self`.
fn like(vm: &mut Vm, args: &Args, entries: &Value) -> Result<Value> {
    vm.call(&Value::Class(args.instance()?.class().clone()), &[factory(args), entries.clone()])
}

fn merge(vm: &mut Vm, args: &Args, left: &Value, right: &Value) -> Result<Value> {
    let (Value::Dict(_), Value::Dict(_)) = (left.base(), right.base()) else { return Ok(Value::NotImplemented) };
    let merged = like(vm, args, left)?;
    if let Value::Dict(entries) = merged.base() {
        dict::update(vm, entries, right)?;
    }
    Ok(merged)
}

fn missing(vm: &mut Vm, args: &Args) -> Result<Value> {
    let factory = factory(args);
    if factory.is_none() {
        return Err(key_error(args[1].clone()));
    }
    let value = vm.call(&factory, &[])?;
    vm.set_item(&args[0], args[1].clone(), value.clone()).map(|()| value)
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut out = CompactString::from_iter([&args.instance()?.class().name, "("]);
    vm.nested("while getting the repr of an object", |vm| vm.write_repr(&mut out, &factory(args)))?;
    out.push_str(", ");
    vm.write_dict(&mut out, args.dict(0)?)?;
    Ok((out + ")").into())
}
