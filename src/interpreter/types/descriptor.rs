//! `property`, `classmethod`, `staticmethod` and the fields of named tuples.

use std::rc::Rc;
use std::slice::from_ref;

use crate::interpreter::ops::slice::Slice;
use crate::interpreter::prelude::*;

pub(crate) enum Descriptor {
    /// The getter, setter, deleter and docstring, each `None` if there is none.
    Property([Value; 4]),
    ClassMethod(Value),
    StaticMethod(Value),
    TupleField(usize),
}

impl Holder for Descriptor {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Property(parts) => parts.visit(visitor),
            Self::ClassMethod(function) | Self::StaticMethod(function) => function.visit(visitor),
            Self::TupleField(position) => position.visit(visitor),
        }
    }
}

const GETTER: usize = 0;
const SETTER: usize = 1;
const DELETER: usize = 2;
const DOC: usize = 3;

pub(crate) static PROPERTY: NativeType = NativeType {
    name: "property",
    construct: Some(builtin("property(fget=, fset=, fdel=, doc=)", |vm, args| {
        let parts = std::array::from_fn(|part| args.get(part).cloned().into());
        Ok(vm.new_object(&PROPERTY, Descriptor::Property(parts)))
    })),
    methods: &[
        READING,
        WRITING,
        &[
            builtin("property.__init__(self, /, fget=, fset=, fdel=, doc=)", |_, args| {
                initialise(args, Descriptor::Property(std::array::from_fn(|part| args.get(1 + part).cloned().into())))
            }),
            builtin("property.getter(self, function, /)", with_part::<GETTER>),
            builtin("property.setter(self, function, /)", with_part::<SETTER>),
            builtin("property.deleter(self, function, /)", with_part::<DELETER>),
            builtin("@property.fget(self)", part::<GETTER>),
            builtin("@property.fset(self)", part::<SETTER>),
            builtin("@property.fdel(self)", part::<DELETER>),
            builtin("@property.__doc__(self)", |vm, args| match parts(args)? {
                [getter, _, _, Value::None] if !getter.is_none() => vm.get_attribute(&getter, "__doc__"),
                parts => Ok(parts[DOC].clone()),
            }),
        ],
    ],
    lacks: "__name__ __set_name__",
    subclassable: true,
    ..NativeType::SEALED
};

pub(crate) static CLASS_METHOD: NativeType = NativeType {
    name: "classmethod",
    construct: Some(builtin("classmethod(function, /)", |vm, args| Ok(class_method(vm, args[0].clone())))),
    methods: &[
        READING,
        WRAPPER,
        &[builtin("classmethod.__init__(self, function, /)", |_, args| {
            initialise(args, Descriptor::ClassMethod(args[1].clone()))
        })],
    ],
    lacks: "__module__",
    subclassable: true,
    open: true,
    ..NativeType::SEALED
};

pub(crate) static STATIC_METHOD: NativeType = NativeType {
    name: "staticmethod",
    construct: Some(builtin("staticmethod(function, /)", |vm, args| Ok(static_method(vm, args[0].clone())))),
    methods: &[
        READING,
        WRAPPER,
        &[
            builtin("staticmethod.__init__(self, function, /)", |_, args| {
                initialise(args, Descriptor::StaticMethod(args[1].clone()))
            }),
            builtin("staticmethod.__call__(self, /, *args, **kwargs)", |vm, args| {
                vm.call_with(&wrapped(args)?, args.rest(1), args.keywords)
            }),
        ],
    ],
    lacks: "__module__",
    subclassable: true,
    open: true,
    ..NativeType::SEALED
};

static TUPLE_FIELD: NativeType =
    NativeType { name: "_tuplegetter", module: "collections", methods: &[READING, WRITING], ..NativeType::SEALED };

const READING: &[Builtin] = &[
    builtin("__get__(self, instance, owner=, /)", |vm, args| {
        let class = if let Value::Class(class) = &args[2] { class.clone() } else { vm.class_of(&args[1]) };
        Ok(args.payload::<Descriptor>()?.get(vm, args.some(1), &class)?.unwrap_or_else(|| args[0].clone()))
    }),
    builtin("@__isabstractmethod__(self)", |vm, args| {
        let functions = wrapped(args).map(|function| vec![function]).or_else(|_| parts(args).map(Vec::from));
        for function in functions.unwrap_or_default() {
            if vm.find_attribute(&function, "__isabstractmethod__")?.map_or(Ok(false), |mark| vm.truth(&mark))? {
                return Ok(Value::True);
            }
        }
        Ok(Value::False)
    }),
];

const WRITING: &[Builtin] =
    &[builtin("__set__(self, instance, value, /)", write), builtin("__delete__(self, instance, /)", write)];

fn initialise(args: &Args, descriptor: Descriptor) -> Result<Value> {
    let object = args.instance()?;
    // Attribute caches may hold what it had before.
    if object.has_payload() {
        Class::start_new_epoch();
    }
    object.set_payload(descriptor);
    Ok(Value::None)
}

fn write(vm: &mut Vm, args: &Args) -> Result<Value> {
    let name = parts(args).ok().map(|parts| vm.find_attribute(&parts[GETTER], "__name__")).transpose()?.flatten();
    let name = name.as_ref().and_then(Value::as_str).unwrap_or_default();
    args.payload::<Descriptor>()?.change(vm, &args[1], name, args.get(2).cloned()).map(|()| Value::None)
}

fn of_wrapped(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.get_attribute(&wrapped(args)?, args.builtin.name())
}

const WRAPPER: &[Builtin] = &[
    builtin("@__doc__(self)", of_wrapped),
    builtin("@__name__(self)", of_wrapped),
    builtin("@__qualname__(self)", of_wrapped),
    builtin("@__wrapped__(self)", |_, args| wrapped(args)),
    builtin("@__func__(self)", |_, args| wrapped(args)),
    builtin("__repr__(self, /)", |vm, args| {
        let function = wrapped(args)?;
        Ok(format!("<{}({})>", args[0].type_name(), vm.repr(&function)?).into())
    }),
];

pub(crate) fn class_method(vm: &mut Vm, function: Value) -> Value {
    vm.new_object(&CLASS_METHOD, Descriptor::ClassMethod(function))
}

pub(crate) fn static_method(vm: &mut Vm, function: Value) -> Value {
    vm.new_object(&STATIC_METHOD, Descriptor::StaticMethod(function))
}

pub(crate) fn tuple_field(vm: &mut Vm, position: usize) -> Value {
    vm.new_object(&TUPLE_FIELD, Descriptor::TupleField(position))
}

fn wrapped(args: &Args) -> Result<Value> {
    match &*args.payload::<Descriptor>()? {
        Descriptor::ClassMethod(function) | Descriptor::StaticMethod(function) => Ok(function.clone()),
        _ => Err(args.wrong_receiver()),
    }
}

fn parts(args: &Args) -> Result<[Value; 4]> {
    if let Descriptor::Property(parts) = &*args.payload::<Descriptor>()? {
        Ok(parts.clone())
    } else {
        Err(args.wrong_receiver())
    }
}

fn part<const PART: usize>(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(parts(args)?[PART].clone())
}

fn with_part<const PART: usize>(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut parts = parts(args)?;
    parts[PART] = args[1].clone();
    vm.call(&Value::Class(args.instance()?.class().clone()), &parts)
}

impl Descriptor {
    /// `None` for an object of a subclass too, whose special methods must be asked.
    #[inline]
    pub fn of(member: &Value) -> Option<Rc<Self>> {
        member.own_class().filter(|class| class.is_native).and_then(|_| member.payload())
    }

    fn change(&self, vm: &mut Vm, owner: &Value, name: &str, value: Option<Value>) -> Result<()> {
        let (part, role, verb) =
            if value.is_some() { (SETTER, "setter", "set") } else { (DELETER, "deleter", "delete") };
        let Self::Property(parts) = self else { return Err(attribute_error(format!("can't {verb} attribute"))) };
        if parts[part].is_none() {
            let class = vm.class_of(owner);
            // `@size.setter` above a `def` of another name makes a second property, with the same getter.
            let is_twin = |member: &Value| {
                matches!(Self::of(member).as_deref(), Some(Self::Property(twin))
                    if twin[GETTER].is(&parts[GETTER]) && !twin[part].is_none())
            };
            let help = match class.lineage().flat_map(Class::own_members).find(|(_, member)| is_twin(member)) {
                Some((other, _)) => format!("A {role} must have its property's name. Rename `{other}` to `{name}`."),
                None => format!("Give the property a method marked `@{name}.{role}`, or keep the value in `_{name}`."),
            };
            return Err(attribute_error(format!(
                "property '{name}' of '{}' object has no {role}",
                class.qualified_name
            ))
            .help(help));
        }
        vm.call_on(&parts[part], owner, value.as_slice(), &[]).map(drop)
    }

    /// What reading it gives, or `None` for the descriptor itself.
    pub fn get(&self, vm: &mut Vm, receiver: Option<&Value>, class: &Rc<Class>) -> Result<Option<Value>> {
        Ok(match (self, receiver) {
            (Self::Property([Value::None, ..]), Some(_)) => {
                return Err(attribute_error(format!("property of '{}' object has no getter", class.qualified_name)));
            }
            (Self::Property(parts), Some(receiver)) => Some(vm.call(&parts[GETTER], from_ref(receiver))?),
            (Self::ClassMethod(function), _) if function.is_property() => {
                return Err(unsupported("`classmethod` around `property`"));
            }
            // This is the only way to bind a method again, so code that follows one need not expect a chain.
            (Self::ClassMethod(Value::Method(_)), _) => return Err(unsupported("`classmethod` around a bound method")),
            (Self::ClassMethod(function), _) => Some(Value::method(Value::Class(class.clone()), function.clone())),
            (Self::StaticMethod(function), _) => Some(function.clone()),
            (Self::TupleField(position), Some(receiver)) if let Value::Tuple(items) = receiver.base() => {
                items.get(*position).cloned()
            }
            _ => None,
        })
    }
}

/// Sets a property, or deletes it if `value` is `None`.
pub(in crate::interpreter) fn change(
    vm: &mut Vm,
    property: &Value,
    owner: &Value,
    name: &str,
    value: Option<Value>,
) -> Result<()> {
    if let Some(descriptor) = Descriptor::of(property) {
        return descriptor.change(vm, owner, name, value);
    }
    let special = if value.is_some() { Special::Set } else { Special::Delete };
    match property {
        Value::Builtin(builtin) if builtin.most > 1 && value.is_some() => {
            vm.call_on(property, owner, value.as_slice(), &[]).map(drop)
        }
        _ if property.own_class().is_some() => {
            let arguments: Vec<_> = std::iter::once(owner.clone()).chain(value).collect();
            vm.call_special(property, special, &arguments)?.map(drop).ok_or_else(|| attribute_error(special.name()))
        }
        _ if matches!(owner, Value::Range(_)) || owner.payload::<Slice>().is_some() => {
            Err(attribute_error("readonly attribute"))
        }
        _ if matches!(
            owner.base(),
            Value::Instance(_) | Value::Function(_) | Value::Builtin(Builtin { is_def: true, .. })
        ) =>
        {
            Err(unsupported(format!("Changing `{name}` of `{}` objects", owner.type_name())))
        }
        _ => Err(attribute_error(format!(
            "attribute '{name}' of '{}' objects is not writable",
            owner.base().type_name()
        ))),
    }
}
