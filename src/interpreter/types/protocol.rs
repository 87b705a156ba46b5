//! The special methods that the basic types share. Operators do not go through them: they exist to be called by name,
//! as a subclass does through `super()`.

use compact_str::CompactString;

use crate::interpreter::ops::arithmetic::Side;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{self, *};
use crate::syntax::ast::CompareOp::{self, *};

/// The receiver without its subclass, whose override may be the very method that is calling this one.
pub(super) fn plain<'a>(args: &'a Args) -> Result<&'a Value> {
    Some(args[0].base()).filter(|base| base.own_class().is_none()).ok_or_else(|| args.wrong_receiver())
}

/// What the `__new__` of a basic type does. One whose values can change starts empty, and leaves the arguments to
/// `__init__`.
pub(super) fn new(vm: &mut Vm, args: &Args, native: &'static NativeType, takes_arguments: bool) -> Result<Value> {
    let name = native.name;
    let class = match &args[0] {
        Value::Class(class) if class.derives_from(native) && class.native.name != "bool" => class,
        Value::Class(class) => {
            return Err(type_error(format!("{name}.__new__({0}): {0} is not a subtype of {name}", class.name)));
        }
        other => return Err(type_error(format!("{name}.__new__(X): X is not a type object ({})", other.type_name()))),
    };
    let basic = vm.class(native);
    let base = match takes_arguments {
        // These two leave any keywords to a subclass's `__init__`.
        true if matches!(name, "float" | "tuple" | "frozenset") && class.defines(Special::Init) => {
            vm.construct(&basic, args.rest(1), &[])
        }
        true => vm.construct(&basic, args.rest(1), args.keywords),
        false => vm.construct(&basic, &[], &[]),
    };
    Ok(Instance::wrap(class.clone(), base?.base().clone()))
}

/// What the arguments of an `__init__` would make if they were given to the basic type itself.
pub(super) fn initial(vm: &mut Vm, args: &Args, native: &'static NativeType) -> Result<Value> {
    let basic = vm.class(native);
    vm.construct(&basic, args.rest(1), args.keywords)
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result<Value> {
    vm.compare_natively(op, plain(args)?, args[1].base())
}

pub(super) const VALUE: &[Builtin] = &[
    builtin("__repr__(self, /)", |vm, args| {
        let mut out = CompactString::default();
        vm.write_native_repr(&mut out, &args[0]).map(|()| out.into())
    }),
    builtin("__hash__(self, /)", |vm, args| Ok(vm.hash(plain(args)?)?.into())),
    builtin("__eq__(self, value, /)", |vm, args| compare(vm, args, Equal)),
    builtin("__ne__(self, value, /)", |vm, args| compare(vm, args, NotEqual)),
    builtin("__lt__(self, value, /)", |vm, args| compare(vm, args, Less)),
    builtin("__le__(self, value, /)", |vm, args| compare(vm, args, LessOrEqual)),
    builtin("__gt__(self, value, /)", |vm, args| compare(vm, args, Greater)),
    builtin("__ge__(self, value, /)", |vm, args| compare(vm, args, GreaterOrEqual)),
];

/// For a type whose values cannot change, and so are copied through `__new__`.
pub(super) const UNCHANGING: &[Builtin] =
    &[builtin("__getnewargs__(self, /)", |_, args| Ok(Value::tuple(vec![plain(args)?.clone()])))];

pub(super) const COLLECTION: &[Builtin] = &[
    builtin("__len__(self, /)", |vm, args| Ok(vm.length(plain(args)?)?.into())),
    builtin("__iter__(self, /)", |vm, args| vm.iterator(plain(args)?)),
    builtin("__contains__(self, key, /)", |vm, args| Ok(vm.contains(plain(args)?, &args[1])?.into())),
];

pub(super) const SEQUENCE: &[Builtin] = &[
    COLLECTION[0],
    COLLECTION[1],
    COLLECTION[2],
    builtin("__getitem__(self, key, /)", |vm, args| vm.get_item(plain(args)?, &args[1])),
];

pub(super) const JOINING: &[Builtin] = &[
    builtin("__add__(self, value, /)", |vm, args| vm.concatenate(sequence(args)?, &args[1])),
    builtin("__mul__(self, value, /)", repeat),
    builtin("__rmul__(self, value, /)", repeat),
];

fn sequence<'a>(args: &'a Args) -> Result<&'a Value> {
    Some(args[0].base()).filter(|base| base.is_sequence()).ok_or_else(|| args.wrong_receiver())
}

fn repeat(vm: &mut Vm, args: &Args) -> Result<Value> {
    let count = vm.integer(&args[1])?;
    vm.repeat(sequence(args)?, &count)
}

pub(super) fn apply(vm: &mut Vm, args: &Args, op: BinaryOp, side: Side) -> Result<Value> {
    let (left, right) = if side == Side::Left { (&args[0], &args[1]) } else { (&args[1], &args[0]) };
    Ok(vm.apply_natively(op, side, left, right)?.unwrap_or(Value::NotImplemented))
}

pub(super) fn change(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result<Value> {
    Ok(if vm.change_natively(op, &args[0], &args[1])? { args[0].clone() } else { Value::NotImplemented })
}

/// The plain and the reflected method of each operator.
macro_rules! operators {
    ($($name:literal $op:ident),*) => {
        &[$(
            builtin(concat!("__", $name, "__(self, value, /)"), |vm, args| apply(vm, args, $op, Side::Left)),
            builtin(concat!("__r", $name, "__(self, value, /)"), |vm, args| apply(vm, args, $op, Side::Right)),
        )*]
    };
}

pub(super) const ARITHMETIC: &[Builtin] =
    operators!("add" Add, "mul" Multiply, "truediv" Divide, "floordiv" FloorDivide);
pub(super) const SUBTRACTION: &[Builtin] = operators!("sub" Subtract);
pub(super) const REMAINDER: &[Builtin] = operators!("mod" Modulo);
pub(super) const SHIFTS: &[Builtin] = operators!("lshift" ShiftLeft, "rshift" ShiftRight);
pub(super) const UNION: &[Builtin] = operators!("or" BitOr);
pub(super) const OVERLAP: &[Builtin] = operators!("and" BitAnd, "xor" BitXor);

/// For `list[int]` and its like.
pub(crate) const GENERIC: &[Builtin] =
    &[builtin("__class_getitem__(cls, item, /)", |vm, args| super::alias::new(vm, args[0].clone(), &args[1]))];

/// The `setup` of a type whose values can change.
pub(crate) fn unhashable(_: &mut Vm, class: &std::rc::Rc<Class>) -> Result<()> {
    class.define("__hash__", Value::None);
    Ok(())
}
