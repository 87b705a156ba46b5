//! The package's enums, in each of which a member's value is its name.

use std::rc::Rc;

use crate::interpreter::prelude::*;
use crate::world::ExceptionKey;

pub(super) const KEY_MODULE_NAME: &str = "neighborhood.support.exception_key";

struct Member(&'static str);

impl Holder for Member {
    fn visit(&self, visitor: &mut dyn Visitor) {
        visitor.number(self.0.as_ptr().addr() as u64);
    }
}

const ENUM: NativeType = NativeType {
    methods: &[&[
        builtin("@name(self)", name),
        builtin("@value(self)", name),
        builtin("__str__(self, /)", |_, args| {
            Ok(format!("{}.{}", args[0].type_name(), args.payload::<Member>()?.0).into())
        }),
        builtin("__repr__(self, /)", |_, args| {
            Ok(format!("<{}.{1}: '{1}'>", args[0].type_name(), args.payload::<Member>()?.0).into())
        }),
        builtin("__format__(self, format_spec, /)", |vm, args| {
            let text = Value::Str(vm.str(&args[0])?);
            Ok(vm.format(&text, args.str(1)?)?.into())
        }),
        builtin("__copy__(self, /)", |_, args| Ok(args[0].clone())),
        builtin("__deepcopy__(self, memo, /)", |_, args| Ok(args[0].clone())),
        builtin("__class_getitem__(cls, name, /)", |_, args| find(args).ok_or_else(|| key_error(args[1].clone()))),
        builtin("__new__(class, value, /)", |vm, args| match find(args) {
            Some(member) => Ok(member),
            None => Err(value_error(format!("{} is not a valid {}", vm.repr(&args[1])?, args.class(0)?.name))),
        }),
    ]],
    lacks: "__iter__ __len__ __members__ _name_ _value_",
    protected: true,
    ..NativeType::SEALED
};

pub(super) static EXCEPTION_KEY: NativeType = NativeType {
    name: "ExceptionKey",
    module: KEY_MODULE_NAME,
    setup: Some(|_, class| define(class, &ExceptionKey::ALL.map(ExceptionKey::name))),
    ..ENUM
};

pub(super) static CONTEXT_TYPE: NativeType = NativeType {
    name: "NeighborhoodContextType",
    module: "neighborhood.support.neighborhood_context_type",
    setup: Some(|_, class| define(class, &["RUN", "VALIDATE"])),
    ..ENUM
};

/// Its members are made as they are needed.
pub(super) static SIGNAL_KEY: NativeType =
    NativeType { name: "NeighborhoodSignalKey", module: "neighborhood.support.neighborhood_signal_key", ..ENUM };

pub(super) static SIGNAL_TYPE: NativeType =
    NativeType { name: "SignalMessageType", module: "neighborhood.support.signal_message_type", ..ENUM };

fn define(class: &Rc<Class>, names: &[&'static str]) -> Result<()> {
    names.iter().for_each(|name| drop(add_member(class, name)));
    Ok(())
}

fn add_member(class: &Rc<Class>, name: &'static str) -> Value {
    let member = Instance::new(class.clone());
    member.set_payload(Member(name));
    class.define(name, Value::Instance(member.clone()));
    Value::Instance(member)
}

pub(super) fn member(vm: &mut Vm, kind: &'static NativeType, name: &'static str) -> Value {
    let class = vm.class(kind);
    class.lookup(name).unwrap_or_else(|| add_member(&class, name))
}

pub(super) fn name_of(member: &Value) -> Option<&'static str> {
    member.payload::<Member>().map(|member| member.0)
}

fn name(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(args.payload::<Member>()?.0.into())
}

fn find(args: &Args) -> Option<Value> {
    let name = args[1].as_str().or_else(|| name_of(&args[1]))?;
    args.class(0).ok()?.lookup(name).filter(|member| name_of(member).is_some())
}
