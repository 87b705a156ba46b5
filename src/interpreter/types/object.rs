//! `object`: what every value can do unless its class says otherwise.

use crate::interpreter::prelude::*;

pub(crate) static OBJECT: NativeType = NativeType {
    name: "object",
    methods: &[METHODS],
    lacks: "__dir__ __doc__ __getattribute__ __getstate__ __reduce__ __reduce_ex__ \
        __sizeof__ __subclasshook__ __weakref__",
    subclassable: true,
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("object.__new__(class, /, *args, **kwargs)", new),
    builtin("object.__init__(self, /, *args, **kwargs)", init),
    builtin("object.__init_subclass__(cls, /, **kwargs)", |_, args| match args.keywords {
        [] => Ok(Value::None),
        _ => {
            Err(type_error(format!("{}.__init_subclass__() takes no keyword arguments", args.class(0)?.qualified_name)))
        }
    }),
    builtin("object.__repr__(self, /)", |vm, args| Ok(vm.plain_repr(&args[0]).into())),
    builtin("object.__str__(self, /)", |vm, args| Ok(vm.repr(&args[0])?.into())),
    builtin("object.__format__(self, format_spec, /)", |vm, args| {
        Ok(vm.format_natively(&args[0], args.str(1)?)?.into())
    }),
    builtin("object.__hash__(self, /)", |vm, args| Ok(vm.hash_by_identity(&args[0]).into())),
    builtin("object.__eq__(self, value, /)", |_, args| Ok(equal_if_same(args))),
    builtin("object.__ne__(self, value, /)", |vm, args| {
        match vm.call_special(&args[0], Special::Eq, args.rest(1))?.unwrap_or_else(|| equal_if_same(args)) {
            Value::NotImplemented => Ok(Value::NotImplemented),
            equal => Ok((!vm.truth(&equal)?).into()),
        }
    }),
    builtin("object.__lt__(self, value, /)", unordered),
    builtin("object.__le__(self, value, /)", unordered),
    builtin("object.__gt__(self, value, /)", unordered),
    builtin("object.__ge__(self, value, /)", unordered),
    builtin("object.__setattr__(self, name, value, /)", change),
    builtin("object.__delattr__(self, name, /)", change),
    builtin("@object.__class__(self, value=)", |vm, args| match args.get(1) {
        None => Ok(Value::Class(vm.class_of(&args[0]))),
        Some(_) => Err(unsupported("Changing an object's `__class__`")),
    }),
    builtin("@object.__dict__(self, value=)", own_dict),
];

fn new(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = args.class(0)?;
    if class.native.basic {
        let is_inbuilt = |base: &&Class| !matches!(base.special(Special::New), Some(Value::Instance(_)));
        let safe = class.lineage().find(is_inbuilt).unwrap_or(class);
        return Err(type_error(format!("object.__new__({}) is not safe, use {}.__new__()", class.name, safe.name)));
    }
    if !class.native.subclassable || class.native.base.is_some() {
        return Err(unsupported(format!("Calling `object.__new__` for `{}`", class.name)));
    }
    if args.values.len() + args.keywords.len() > 1 && class.defines(Special::New) {
        return Err(type_error("object.__new__() takes exactly one argument (the type to instantiate)"));
    }
    vm.blank_instance(class)
}

fn init(vm: &mut Vm, args: &Args) -> Result<Value> {
    let class = vm.class_of(&args[0]);
    let has_new = || class.defines(Special::New) || !std::ptr::eq(class.native, &OBJECT);
    if args.values.len() + args.keywords.len() > 1 && (class.defines(Special::Init) || !has_new()) {
        let name = if class.defines(Special::Init) { "object" } else { &class.name };
        let message = format!("{name}.__init__() takes exactly one argument (the instance to initialize)");
        let clue = Clue::BadCall { callee: Value::Class(class), arguments: Vec::new(), misfit: Misfit::TooMany };
        return Err(type_error(message)
            .clue(clue)
            .help("No base class has an `__init__` that takes arguments. Check the brackets after the class's name."));
    }
    Ok(Value::None)
}

fn equal_if_same(args: &Args) -> Value {
    if args[0].is(&args[1]) { Value::True } else { Value::NotImplemented }
}

fn unordered(_: &mut Vm, _: &Args) -> Result<Value> {
    Ok(Value::NotImplemented)
}

fn change(vm: &mut Vm, args: &Args) -> Result<Value> {
    vm.change_attribute(&args[0], attribute_name(&args[1])?, args.get(2).cloned()).map(|()| Value::None)
}

pub(crate) fn attribute_name(name: &Value) -> Result<Wanted<'_>> {
    match name.base() {
        Value::Str(text) => Ok(Wanted::of(text)),
        _ => Err(type_error(format!("attribute name must be string, not '{}'", name.type_name()))),
    }
}

fn own_dict(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args[0].is_protected() {
        vm.require_trust(|| "reach the `__dict__` of the test machinery".to_owned())?;
    }
    match (&args[0], args.get(1).map(Value::base)) {
        (Value::Instance(instance), None) if instance.class().slots.is_none() => {
            Ok(Value::Dict(instance.dict(&vm.shapes)))
        }
        (Value::Instance(instance), Some(Value::Dict(dict))) if instance.class().slots.is_none() => {
            instance.set_dict(dict.clone());
            Ok(Value::None)
        }
        (Value::Function(function), None) => Ok(Value::Dict(function.attributes.get_or_init(Dict::new).clone())),
        (Value::Class(class), None) if !class.is_native => Ok(super::class::members_as_mapping(vm, class)),
        (Value::Module(module), None) => Ok(super::module::variables_of(vm, module)),
        (Value::Class(_), _) | (_, Some(_)) => {
            Err(unsupported(format!("This use of the `__dict__` of `{}` objects", args[0].type_name())))
        }
        (other, None) => Err(attribute_error(format!("'{}' object has no attribute '__dict__'", other.type_name()))),
    }
}
