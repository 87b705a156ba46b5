//! `bisect`.

use crate::interpreter::ops::compare_plainly::plain_order;
use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "bisect",
    functions: &[FUNCTIONS],
    setup: Some(|_, module| {
        ["bisect", "insort"].into_iter().for_each(|name| module.set(name, module.get(&format!("{name}_right"))));
        Ok(())
    }),
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("bisect_left(a, x, lo=, hi=, *, key=)", |vm, args| place(vm, args, &args[1], Side::Left)),
    builtin("bisect_right(a, x, lo=, hi=, *, key=)", |vm, args| place(vm, args, &args[1], Side::Right)),
    builtin("insort_left(a, x, lo=, hi=, *, key=)", |vm, args| insert(vm, args, Side::Left)),
    builtin("insort_right(a, x, lo=, hi=, *, key=)", |vm, args| insert(vm, args, Side::Right)),
];

/// Where an item goes among its equals.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

fn key_of(vm: &mut Vm, args: &Args, item: Value) -> Result<Value> {
    match args.keyword("key") {
        None | Some(Value::None) => Ok(item),
        Some(key) => vm.call(key, &[item]),
    }
}

fn place(vm: &mut Vm, args: &Args, wanted: &Value, side: Side) -> Result<Value> {
    let mut low = args.get(2).map_or(Ok(0), |low| vm.index(low))?;
    if low < 0 {
        return Err(value_error("lo must be non-negative"));
    }
    let mut high = match args.some(3).map(|high| vm.index(high)).transpose()? {
        None | Some(-1) => vm.length(&args[0])? as i64,
        Some(high) => high,
    };
    if args.keywords.is_empty() {
        args[0].peek_items(|items| {
            while low < high
                && let middle = low.midpoint(high)
                && let Some(order) = items.get(to_position(middle)).and_then(|item| plain_order(item, wanted))
            {
                let lies_after = if let Side::Left = side { order.is_lt() } else { order.is_le() };
                if lies_after { low = middle + 1 } else { high = middle }
            }
        });
    }
    while low < high {
        let middle = low.midpoint(high);
        let item = vm.get_item(&args[0], &middle.into())?;
        let key = key_of(vm, args, item)?;
        let lies_after = match side {
            Side::Left => vm.less(&key, wanted)?,
            Side::Right => !vm.less(wanted, &key)?,
        };
        key.discard();
        if lies_after { low = middle + 1 } else { high = middle }
    }
    Ok(low.into())
}

fn insert(vm: &mut Vm, args: &Args, side: Side) -> Result<Value> {
    let index = key_of(vm, args, args[1].clone()).and_then(|key| place(vm, args, &key, side))?;
    if let (Value::List(list), &Value::Int(at)) = (&args[0], &index) {
        let at = to_size(at).min(list.len());
        list.items_for(&args[1]).insert(at, args[1].clone());
        return Ok(Value::None);
    }
    vm.call_method(&args[0], "insert", &[index, args[1].clone()]).map(|_| Value::None)
}
