//! `typing`. All but `NamedTuple` is in Python.

use crate::english::plural;
use crate::interpreter::prelude::*;
use crate::library::collections::named_tuple;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "typing",
    functions: &[crate::library::reflection::FUNCTIONS],
    classes: &[&NAMED_TUPLE],
    lacks: "AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString ChainMap Concatenate \
            ContextManager Coroutine MappingView ParamSpecArgs ParamSpecKwargs SupportsBytes SupportsComplex \
            clear_overloads dataclass_transform get_overloads no_type_check_decorator reveal_type",
    python: concat!(include_str!("hints.py"), include_str!("classes.py"), include_str!("typing.py")),
    ..NativeModule::EMPTY
};

static NAMED_TUPLE: NativeType = NativeType {
    name: "NamedTuple",
    module: "typing",
    construct: Some(builtin("def NamedTuple(typename, fields, /)", |vm, args| {
        let (definition, fields) = (ClassDefinition::new("__main__", args.str(0)?, Vec::new()), Dict::new());
        crate::interpreter::types::dict::update(vm, &fields, &args[1])?;
        definition.namespace.set_str("__annotations__", Value::Dict(fields));
        derive_named_tuple(vm, definition)
    })),
    derive: Some(derive_named_tuple),
    ..NativeType::SEALED
};

/// The annotated names become the fields, and their values the defaults.
fn derive_named_tuple(vm: &mut Vm, definition: ClassDefinition) -> Result<Value> {
    let is_allowed = |base: &Value| matches!(base, Value::Class(class) if class.is(&NAMED_TUPLE) || class.full_name() == "typing.Generic");
    if !definition.bases.iter().all(is_allowed) {
        return Err(type_error("can only inherit from a NamedTuple type and Generic"));
    }
    let annotated =
        definition.namespace.get_str("__annotations__").map_or(Ok(Vec::new()), |names| vm.collect(&names))?;
    let fields = annotated.iter().map(|name| vm.str(name)).collect::<Result<Vec<_>>>()?;
    let (mut defaults, mut with_defaults) = (Vec::new(), Vec::new());
    for field in &fields {
        if let Some(default) = definition.namespace.remove_str(field) {
            defaults.push(default);
            with_defaults.push(field.as_str());
        } else if !defaults.is_empty() {
            let (noun, names) = (plural(defaults.len(), "field"), with_defaults.join(", "));
            return Err(type_error(format!(
                "Non-default namedtuple field {field} cannot follow default {noun} {names}"
            )));
        }
    }
    named_tuple::check_names(&definition.name, &fields)?;
    let reserved = "__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict";
    if let Some(name) = reserved.split(' ').find(|name| definition.namespace.get_str(name).is_some()) {
        return Err(attribute_error(format!("Cannot overwrite NamedTuple attribute {name}")));
    }
    named_tuple::build(vm, definition, &fields, defaults).map(Value::Class)
}
