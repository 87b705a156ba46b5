//! What `keys()`, `values()` and `items()` return: live views of a dict.

use std::rc::Rc;

use super::{iterator, protocol, set};
use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{self, BitAnd, BitOr, BitXor, Subtract};
use crate::syntax::ast::CompareOp::{self, Equal, Greater, GreaterOrEqual, Less, LessOrEqual};

struct View {
    dict: Rc<Dict>,
    part: DictPart,
}

impl View {
    #[inline(always)]
    fn of(value: &Value) -> Option<Self> {
        let Value::Instance(object) = value else { return None };
        let class = object.class().as_native()?;
        let is_its =
            |part: &DictPart| [&VIEWS, &ORDERED_VIEWS].iter().any(|views| std::ptr::eq(class, &views[*part as usize]));
        let part = [DictPart::Values, DictPart::Keys, DictPart::Items].into_iter().find(is_its)?;
        if let Value::Dict(dict) = object.state() { Some(Self { dict, part }) } else { None }
    }
}

fn own(args: &Args) -> Result<View> {
    args.get(0).and_then(View::of).ok_or_else(|| args.wrong_receiver())
}

const fn set_like(name: &'static str) -> NativeType {
    NativeType {
        name,
        methods: &[COMMON, SET_LIKE],
        lacks: "mapping",
        setup: Some(protocol::unhashable),
        ..NativeType::SEALED
    }
}

/// By `DictPart`.
static VIEWS: [NativeType; 3] = [
    set_like("dict_keys"),
    NativeType { name: "dict_values", methods: &[COMMON], lacks: "mapping", ..NativeType::SEALED },
    set_like("dict_items"),
];

static ORDERED_VIEWS: [NativeType; 3] = [
    NativeType { name: "odict_keys", base: Some(&VIEWS[0]), ..NativeType::SEALED },
    NativeType { name: "odict_values", base: Some(&VIEWS[1]), ..NativeType::SEALED },
    NativeType { name: "odict_items", base: Some(&VIEWS[2]), ..NativeType::SEALED },
];

/// Those of an `OrderedDict` differ only in name.
pub(crate) fn ordered(vm: &mut Vm, dict: &Rc<Dict>, part: DictPart) -> Value {
    Instance::with_state(vm.class(&ORDERED_VIEWS[part as usize]), Value::Dict(dict.clone()))
}

pub(super) fn new(vm: &mut Vm, dict: &Rc<Dict>, part: DictPart) -> Value {
    Instance::with_state(vm.class(&VIEWS[part as usize]), Value::Dict(dict.clone()))
}

/// Starts `items` if the value is a view, and returns whether it is.
#[inline]
pub(in crate::interpreter) fn start(items: &mut Iter, value: &Value) -> bool {
    View::of(value).map(|view| items.start(Iter::over_dict(&view.dict, view.part))).is_some()
}

const COMMON: &[Builtin] = &[
    builtin("__len__(self, /)", |_, args| Ok(own(args)?.dict.len().into())),
    builtin("__iter__(self, /)", |_, args| {
        own(args).map(|view| Iter::over_dict(&view.dict, view.part).into_value(&iterator::OF_DICT[view.part as usize]))
    }),
    builtin("__reversed__(self, /)", |_, args| own(args).map(|view| iterator::dict_backwards(&view.dict, view.part))),
    builtin("__repr__(self, /)", |vm, args| {
        let items = Value::list(vm.collect(&args[0])?);
        let listed = vm.unless_printing(args[0].address(), |vm| vm.repr(&items))?;
        Ok(listed.map_or_else(|| "...".into(), |listed| format!("{}({listed})", args[0].type_name()).into()))
    }),
];

const SET_LIKE: &[Builtin] = &[
    builtin("__contains__(self, key, /)", contains),
    builtin("isdisjoint(self, other, /)", set::is_disjoint),
    builtin("__and__(self, value, /)", intersection),
    builtin("__rand__(self, value, /)", intersection),
    builtin("__or__(self, value, /)", |vm, args| combine(vm, BitOr, &args[0], &args[1])),
    builtin("__ror__(self, value, /)", |vm, args| combine(vm, BitOr, &args[1], &args[0])),
    builtin("__sub__(self, value, /)", |vm, args| combine(vm, Subtract, &args[0], &args[1])),
    builtin("__rsub__(self, value, /)", |vm, args| combine(vm, Subtract, &args[1], &args[0])),
    builtin("__xor__(self, value, /)", |vm, args| combine(vm, BitXor, &args[0], &args[1])),
    builtin("__rxor__(self, value, /)", |vm, args| combine(vm, BitXor, &args[1], &args[0])),
    builtin("__eq__(self, value, /)", |vm, args| compare(vm, Equal, args)),
    builtin("__lt__(self, value, /)", |vm, args| compare(vm, Less, args)),
    builtin("__le__(self, value, /)", |vm, args| compare(vm, LessOrEqual, args)),
    builtin("__gt__(self, value, /)", |vm, args| compare(vm, Greater, args)),
    builtin("__ge__(self, value, /)", |vm, args| compare(vm, GreaterOrEqual, args)),
];

fn contains(vm: &mut Vm, args: &Args) -> Result<Value> {
    let view = own(args)?;
    Ok(match (view.part, args[1].base()) {
        (DictPart::Keys, _) => view.dict.contains(vm, &args[1])?,
        (_, Value::Tuple(pair)) if pair.len() == 2 => {
            view.dict.get(vm, &pair[0])?.map_or(Ok(false), |value| vm.same_or_equal(&value, &pair[1]))?
        }
        _ => false,
    }
    .into())
}

/// The dict behind a view of keys, and any other value itself.
fn keys_as_dict(value: &Value) -> Value {
    let keys = View::of(value).filter(|view| view.part == DictPart::Keys);
    keys.map_or_else(|| value.clone(), |view| Value::Dict(view.dict.clone()))
}

fn combine(vm: &mut Vm, op: BinaryOp, left: &Value, right: &Value) -> Result<Value> {
    // A set that is made from the dict itself is sized at once, which decides its order.
    let result = set::build(vm, false, Some(&keys_as_dict(left)))?;
    set::update(vm, op, &result, right).map(|()| Value::Set(result))
}

fn intersection(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (mut searched, mut read) = (&args[0], &args[1]);
    let length = own(args)?.dict.len();
    if let Value::Set(other) = read
        && !other.frozen
        && length <= other.len()
    {
        return set::combine(vm, BitAnd, other, searched).map(Value::Set);
    }
    if View::of(read).is_some_and(|other| other.part != DictPart::Values && other.dict.len() > length) {
        (searched, read) = (read, searched);
    }
    let (common, mut items, searched) = (Set::new(false), vm.iterate(read)?, keys_as_dict(searched));
    while let Some(item) = vm.next(&mut items)? {
        if vm.contains(&searched, &item)? {
            common.add(vm, item)?;
        }
    }
    Ok(Value::Set(common))
}

fn compare(vm: &mut Vm, op: CompareOp, args: &Args) -> Result<Value> {
    if !matches!(args[1].base(), Value::Set(_)) && View::of(&args[1]).is_none_or(|other| other.part == DictPart::Values)
    {
        return Ok(Value::NotImplemented);
    }
    vm.compare_as_sets(op, &args[0], &args[1]).map(Value::from)
}
