//! `functools.total_ordering` and `cmp_to_key`.

use crate::interpreter::prelude::*;
use crate::interpreter::types::object::OBJECT;
use crate::interpreter::types::protocol;
use crate::syntax::ast::CompareOp::{self, *};

pub(super) const FUNCTIONS: &[Builtin] = &[
    builtin("def total_ordering(kind)", total_ordering),
    builtin(
        "cmp_to_key(mycmp)",
        |vm, args| Ok(vm.new_fixed_object(&KEY, Key { compare: args[0].clone(), item: None })),
    ),
];

/// The order is that of CPython's preference for the method to derive the others from.
const METHODS: [Special; 4] = [Special::Lt, Special::Le, Special::Gt, Special::Ge];

fn total_ordering(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Value::Class(class) = &args[0] else { return Err(unsupported("`total_ordering` on anything but a class")) };
    let is_defined = |name| class.lineage().any(|class| !class.is(&OBJECT) && class.own_member(name).is_some());
    let defined = METHODS.map(Special::name).map(is_defined);
    let root = defined.iter().position(|&is_defined| is_defined);
    let root = root.ok_or_else(|| value_error("must define at least one ordering operation: < > <= >="))?;
    for wanted in (0..METHODS.len()).filter(|&wanted| !defined[wanted]) {
        let method = vm.new_object(&DERIVED, Derived { root, wanted });
        vm.set_attribute(&args[0], METHODS[wanted].name(), method)?;
    }
    Ok(args[0].clone())
}

/// One comparison method, worked out from another. Both are positions in `METHODS`.
struct Derived {
    root: usize,
    wanted: usize,
}

holds!(Derived { root, wanted });

static DERIVED: NativeType = NativeType {
    name: "function",
    methods: &[&[builtin("def function.__call__(self, left, other)", derive)]],
    lacks: "__name__ __qualname__",
    binds: true,
    ..NativeType::SEALED
};

fn derive(vm: &mut Vm, args: &Args) -> Result<Value> {
    let Derived { root, wanted } = *args.payload()?;
    let (left, right) = (&args[1], &args[2]);
    let class = vm.class_of(left);
    let method = match class.special(METHODS[root]) {
        Some(method) if method.is_plain_method() => method,
        _ => vm.get_attribute(&Value::Class(class), METHODS[root].name())?,
    };
    let answer = vm.nested("in comparison", |vm| vm.call(&method, args.rest(1)))?;
    if matches!(answer, Value::NotImplemented) {
        return Ok(answer);
    }
    let (same_way, allows_equal) = (root / 2 == wanted / 2, wanted % 2 == 1);
    let holds = vm.truth(&answer)? == same_way;
    // `>=` is exactly the opposite of `<`, and `>` of `<=`. For the rest, equality may decide.
    let is_opposite = !same_way && root % 2 != wanted % 2;
    if is_opposite || holds == allows_equal {
        return Ok(if same_way { answer } else { holds.into() });
    }
    vm.compare(if allows_equal { Equal } else { NotEqual }, left, right)
}

struct Key {
    compare: Value,
    /// `None` for the key function itself.
    item: Option<Value>,
}

holds!(Key { compare, item });

static KEY: NativeType = NativeType {
    name: "functools.KeyWrapper",
    module: "functools",
    methods: &[KEY_METHODS],
    setup: Some(protocol::unhashable),
    ..NativeType::SEALED
};

const KEY_METHODS: &[Builtin] = &[
    builtin("@KeyWrapper.obj(self)", |_, args| Ok(args.payload::<Key>()?.item.clone().into())),
    builtin("KeyWrapper.__call__(self, /, obj)", |vm, args| {
        let compare = args.payload::<Key>()?.compare.clone();
        Ok(vm.new_fixed_object(&KEY, Key { compare, item: Some(args[1].clone()) }))
    }),
    builtin("KeyWrapper.__eq__(self, value, /)", |vm, args| compare_keys(vm, args, Equal)),
    builtin("KeyWrapper.__ne__(self, value, /)", |vm, args| compare_keys(vm, args, NotEqual)),
    builtin("KeyWrapper.__lt__(self, value, /)", |vm, args| compare_keys(vm, args, Less)),
    builtin("KeyWrapper.__le__(self, value, /)", |vm, args| compare_keys(vm, args, LessOrEqual)),
    builtin("KeyWrapper.__gt__(self, value, /)", |vm, args| compare_keys(vm, args, Greater)),
    builtin("KeyWrapper.__ge__(self, value, /)", |vm, args| compare_keys(vm, args, GreaterOrEqual)),
];

fn compare_keys(vm: &mut Vm, args: &Args, op: CompareOp) -> Result<Value> {
    let (compare, left) = args.peek_payload(|key: &Key| (key.compare.clone(), key.item.clone()))?;
    let right = args[1].payload::<Key>().ok_or_else(|| type_error("other argument must be K instance"))?;
    let (left, right) = left.zip(right.item.clone()).ok_or_else(|| attribute_error("object"))?;
    let held = Held::new([compare, left, right]);
    vm.nested("in comparison", |vm| match vm.call(&held[0], &held[1..])? {
        Value::Int(sign) => Ok(op.passes(sign, 0).into()),
        sign => vm.compare(op, &sign, &Value::Int(0)),
    })
}
