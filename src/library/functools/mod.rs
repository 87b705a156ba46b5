//! `functools`.

mod cache;
mod ordering;
mod partial;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "functools",
    functions: &[FUNCTIONS, std::slice::from_ref(&UPDATE_WRAPPER), cache::FUNCTIONS, ordering::FUNCTIONS],
    classes: &[&partial::PARTIAL],
    lacks: "WRAPPER_ASSIGNMENTS WRAPPER_UPDATES partialmethod singledispatch singledispatchmethod",
    python: include_str!("cached_property.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("reduce(function, iterable, initial=, /)", reduce),
    builtin("def wraps(wrapped, assigned=, updated=)", |vm, args| {
        refuse_choices(args.rest(1))?;
        Ok(partial::new(vm, Value::Builtin(&UPDATE_WRAPPER), &[], &[(Str::new("wrapped"), args[0].clone())]))
    }),
];

static UPDATE_WRAPPER: Builtin = builtin("def update_wrapper(wrapper, wrapped, assigned=, updated=)", |vm, args| {
    refuse_choices(args.rest(2))?;
    update_wrapper(vm, args[0].clone(), &args[1])
});

fn refuse_choices(choices: &[Value]) -> Result<()> {
    if choices.iter().all(Value::is_unset) { Ok(()) } else { Err(unsupported("Choosing what a wrapper copies")) }
}

fn reduce(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut items = vm.try_iterate(&args[1])?.ok_or_else(|| type_error("reduce() arg 2 must support iteration"))?;
    let first = if let Some(initial) = args.get(2) { Some(initial.clone()) } else { vm.next(&mut items)? };
    let mut total = first.ok_or_else(|| type_error("reduce() of empty iterable with no initial value"))?;
    while let Some(item) = vm.next(&mut items)? {
        total = vm.call(&args[0], &[total, item])?;
    }
    Ok(total)
}

pub(super) fn update_wrapper(vm: &mut Vm, wrapper: Value, wrapped: &Value) -> Result<Value> {
    for name in ["__module__", "__name__", "__qualname__", "__doc__", "__annotations__"] {
        if let Some(value) = vm.find_attribute(wrapped, name)? {
            vm.set_attribute(&wrapper, name, value)?;
        }
    }
    let attributes = match wrapped {
        Value::Function(function) => function.attributes.get().cloned(),
        Value::Instance(instance) => Some(instance.dict(&vm.shapes)),
        _ => None,
    };
    for (name, value) in attributes.map(|attributes| Vec::from_iter(attributes.entries())).unwrap_or_default() {
        name.as_str().map(|name| vm.set_attribute(&wrapper, name, value)).transpose()?;
    }
    vm.set_attribute(&wrapper, "__wrapped__", wrapped.clone())?;
    Ok(wrapper)
}
