//! The names in `typing` that programs call or inherit from.

use std::rc::Rc;

use super::hint;
use crate::english::plural;
use crate::interpreter::prelude::*;
use crate::interpreter::types::protocol;
use crate::library::collections::named_tuple;

pub(super) static GENERIC: NativeType = NativeType {
    name: "Generic",
    module: "typing",
    methods: &[protocol::GENERIC],
    lacks: "__orig_bases__ __orig_class__ __parameters__",
    ..NativeType::ORDINARY
};

const FILE: NativeType = NativeType {
    module: "typing",
    construct: Some(builtin("IO(*arguments)", |_, _| Err(unsupported("Calling a file type from `typing`")))),
    ..NativeType::SEALED
};
pub(super) static TEXT_IO: NativeType = NativeType { name: "TextIO", ..FILE };
pub(super) static BINARY_IO: NativeType = NativeType { name: "BinaryIO", ..FILE };

pub(super) static TYPE_VARIABLE: NativeType = NativeType {
    name: "typing.TypeVar",
    module: "typing",
    construct: Some(builtin("typevar(name, *constraints, bound=, covariant=, contravariant=)", type_variable)),
    methods: &[hint::UNION_OPERATORS, TYPE_VARIABLE_METHODS],
    lacks: "__bound__ __constraints__ __contravariant__ __covariant__",
    ..NativeType::SEALED
};

const TYPE_VARIABLE_METHODS: &[Builtin] = &[
    builtin("@TypeVar.__name__(self)", |_, args| Ok(Value::Str(args.payload::<TypeVariable>()?.name.clone()))),
    builtin("TypeVar.__repr__(self, /)", |_, args| {
        let TypeVariable { name, variance } = &*args.payload()?;
        Ok(format!("{variance}{name}").into())
    }),
];

pub(super) static NAMED_TUPLE: NativeType = NativeType {
    name: "NamedTuple",
    module: "typing",
    construct: Some(builtin("def NamedTuple(typename, fields=, /, **kwargs)", |_, _| {
        Err(unsupported("Calling `NamedTuple`")
            .help("Write a class that inherits from it, or call `collections.namedtuple`."))
    })),
    derive: Some(derive_named_tuple),
    ..NativeType::SEALED
};

struct TypeVariable {
    name: Rc<Str>,
    variance: char,
}

holds!(TypeVariable { name, variance });

fn type_variable(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Value::Str(name) = args[0].clone() else {
        return Err(type_error(format!("typevar() argument 'name' must be str, not {}", args[0].type_name())));
    };
    if args.rest(1).len() == 1 {
        return Err(type_error("A single constraint is not allowed"));
    }
    let mut is = |flag| args.keyword(flag).map_or(Ok(false), |flag| vm.truth(flag));
    let variance = match (is("covariant")?, is("contravariant")?) {
        (true, true) => return Err(value_error("Bivariant types are not supported.")),
        (true, false) => '+',
        (false, true) => '-',
        (false, false) => '~',
    };
    Ok(vm.new_object(&TYPE_VARIABLE, TypeVariable { name, variance }))
}

/// The annotated names become the fields, and their values the defaults.
fn derive_named_tuple(vm: &mut Vm, definition: ClassDefinition) -> Result<Value> {
    if definition.bases.len() > 1 {
        return Err(unsupported("Inheriting from `NamedTuple` and another class"));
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
