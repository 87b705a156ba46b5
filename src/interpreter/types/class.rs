//! `type`: what can be asked of a class.

use std::rc::Rc;

use compact_str::CompactString;

use super::dict::DICT;
use crate::interpreter::ops::metaclass::ClassExtras;
use crate::interpreter::prelude::*;

pub(crate) static TYPE: NativeType = NativeType {
    name: "type",
    construct: Some(builtin("type(*arguments, **keywords)", construct)),
    methods: &[METHODS],
    lacks: "__basicsize__ __flags__ __or__ __prepare__ __ror__ __type_params__",
    ..NativeType::BASIC
};

const METHODS: &[Builtin] = &[
    builtin("@type.__name__(self)", |_, args| Ok(args.class(0)?.name.as_str().into())),
    builtin("@type.__qualname__(self)", |_, args| Ok(args.class(0)?.qualified_name.clone().into())),
    builtin("@type.__module__(self)", |_, args| Ok(args.class(0)?.module_name().into())),
    builtin("@type.__annotations__(self)", annotations),
    builtin("@type.__bases__(self)", |_, args| {
        Ok(Value::tuple(args.class(0)?.bases.iter().cloned().map(Value::Class).collect()))
    }),
    builtin("@type.__base__(self)", |_, args| Ok(args.class(0)?.bases.first().cloned().map(Value::Class).into())),
    builtin("@type.__mro__(self)", |_, args| resolution_order(args).map(Value::tuple)),
    builtin("type.mro(self, /)", |_, args| resolution_order(args).map(Value::list)),
    builtin("type.__subclasses__(self, /)", subclasses),
    builtin("type.__new__(class, /, *args, **kwargs)", |vm, args| {
        definition(args.rest(1)).and_then(|definition| vm.make_class(&args[0], definition, args.keywords))
    }),
    builtin("type.__init__(self, /, *args, **kwargs)", |_, _| Ok(Value::None)),
    builtin("type.__call__(self, /, *args, **kwargs)", |vm, args| {
        vm.construct(args.class(0)?, args.rest(1), args.keywords)
    }),
    builtin("type.__instancecheck__(self, instance, /)", |vm, args| {
        Ok(vm.class_of(&args[1]).is_subclass_of(args.class(0)?).into())
    }),
    builtin("type.__subclasscheck__(self, subclass, /)", |_, args| {
        Ok(args.class(1)?.is_subclass_of(args.class(0)?).into())
    }),
    builtin("type.__class_getitem__(cls, item, /)", |vm, args| super::alias::new(vm, args[0].clone(), &args[1])),
];

/// A class has its own, and never its base's.
fn annotations(_: &mut Vm, args: &Args) -> Result<Value> {
    let (class, name) = (args.class(0)?, args.builtin.name());
    if class.is_native && !class.native.mutable {
        return Err(attribute_error(format!("type object '{}' has no attribute '{name}'", class.name)));
    }
    Ok(class.own_member(name).map(|member| member.get()).filter(|own| !own.is_unset()).unwrap_or_else(|| {
        let empty = Value::Dict(Dict::new());
        class.define(name, empty.clone());
        empty
    }))
}

fn subclasses(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = args.class(0)?;
    if class.is_native {
        return Err(unsupported(format!("`{}.__subclasses__`", class.name)));
    }
    // They would include the teacher's, such as a test's own `ast.NodeVisitor`.
    if args[0].is_protected() {
        vm.require_trust(|| format!("list the subclasses of `{}`", class.name))?;
    }
    Ok(Value::list(class.subclasses().into_iter().map(Value::Class).collect()))
}

fn resolution_order(args: &Args) -> Result<Vec<Value>> {
    Ok(args.class(0)?.with_ancestors().map(Value::Class).collect())
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    match args.values {
        [_] if !args.keywords.is_empty() => Err(type_error("type() takes no keyword arguments")),
        [value] => Ok(Value::Class(vm.class_of(value))),
        [_, _, _] => vm.define_class(
            definition(args.values)?,
            ClassExtras { keywords: args.keywords.to_vec(), ..ClassExtras::default() },
        ),
        _ => Err(type_error("type() takes 1 or 3 arguments")),
    }
}

/// Reads a name, a tuple of bases and a dict of members.
fn definition(arguments: &[Value]) -> Result<ClassDefinition> {
    let [name, bases, members] = arguments else {
        return Err(type_error(format!("type.__new__() takes exactly 3 arguments ({} given)", arguments.len())));
    };
    let wrong = |number, wanted, given: &Value| {
        type_error(format!("type.__new__() argument {number} must be {wanted}, not {}", given.type_name()))
    };
    let name = name.as_str().ok_or_else(|| wrong(1, "str", name))?;
    let Value::Tuple(bases) = bases.base() else { return Err(wrong(2, "tuple", bases)) };
    let Value::Dict(members) = members.base() else { return Err(wrong(3, "dict", members)) };
    let mut definition = ClassDefinition::new("__main__", name, bases.to_vec());
    definition.namespace = members.copy();
    if members.get_str("__module__").is_none() {
        definition.namespace.set_str("__module__", "__main__".into());
    }
    if let Some(Value::Str(qualified_name)) = definition.namespace.remove_str("__qualname__") {
        definition.qualified_name = qualified_name.as_str().into();
    }
    Ok(definition)
}

static MAPPING_PROXY: NativeType = NativeType {
    name: "mappingproxy",
    base: Some(&DICT),
    methods: &[&[
        builtin("mappingproxy.__setitem__(self, key, value, /)", |_, _| {
            Err(type_error("'mappingproxy' object does not support item assignment"))
        }),
        builtin("mappingproxy.__delitem__(self, key, /)", |_, _| {
            Err(type_error("'mappingproxy' object does not support item deletion"))
        }),
        builtin("@mappingproxy.clear(self)", not_inherited),
        builtin("@mappingproxy.pop(self)", not_inherited),
        builtin("@mappingproxy.popitem(self)", not_inherited),
        builtin("@mappingproxy.setdefault(self)", not_inherited),
        builtin("@mappingproxy.update(self)", not_inherited),
        builtin("mappingproxy.__repr__(self, /)", |vm, args| {
            Ok(format!("mappingproxy({})", proxy_text(vm, args)?).into())
        }),
        builtin("mappingproxy.__str__(self, /)", |vm, args| Ok(proxy_text(vm, args)?.into())),
    ]],
    ..NativeType::SEALED
};

fn not_inherited(_: &mut Vm, args: &Args) -> Result<Value> {
    Err(attribute_error(format!("'mappingproxy' object has no attribute '{}'", args.builtin.name()))
        .help("A class's `__dict__` can only be read. Change the class with `setattr`."))
}

fn proxy_text(vm: &mut Vm, args: &Args) -> Result<CompactString> {
    let mut text = CompactString::default();
    vm.write_dict(&mut text, args.dict(0)?).map(|()| text)
}

/// Stands for the `__dict__` and `__weakref__` entries that CPython puts in a class.
static INSTANCE_STORAGE: NativeType = NativeType {
    name: "getset_descriptor",
    methods: &[&[builtin("getset_descriptor.__repr__(self, /)", |_, args| {
        Ok(args.payload::<String>()?.as_str().into())
    })]],
    ..NativeType::SEALED
};

/// A class's `__dict__`, as it is now.
pub(super) fn members_as_mapping(vm: &mut Vm, class: &Rc<Class>) -> Value {
    let mapping = Dict::new();
    let mut members = class.own_members();
    if class.slots.is_none() && class.bases.iter().all(|base| base.slots.is_some()) {
        let at =
            members.iter().position(|(name, value)| value.is_none() && matches!(name.as_str(), "__doc__" | "__hash__"));
        let storage = |name: &str| {
            (name.into(), vm.new_object(&INSTANCE_STORAGE, format!("<attribute '{name}' of '{}' objects>", class.name)))
        };
        let at = at.unwrap_or(members.len());
        members.splice(at..at, ["__dict__", "__weakref__"].map(storage));
    }
    members.into_iter().for_each(|(name, value)| mapping.set_str(&name, value));
    read_only(vm, mapping)
}

pub(crate) fn read_only(vm: &mut Vm, mapping: Rc<Dict>) -> Value {
    Instance::wrap(vm.class(&MAPPING_PROXY), Value::Dict(mapping))
}
