//! `collections.Counter`.

use std::rc::Rc;

use compact_str::CompactString;

use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::interpreter::types::dict::{self, DICT};
use crate::interpreter::types::{iterator, protocol};
use crate::library::heapq::first_in_order;
use crate::syntax::ast::BinaryOp::{self, Add, BitAnd, BitOr, Subtract};
use crate::syntax::ast::CompareOp::{self, Equal, GreaterOrEqual, LessOrEqual};

pub(super) static COUNTER: NativeType = NativeType {
    name: "Counter",
    module: "collections",
    base: Some(&DICT),
    construct: Some(builtin("def Counter.__init__(iterable=, /, **kwds)", |vm, args| {
        let counter = Dict::new();
        tally(vm, &counter, Add, args.some(0), args.keywords).map(|()| wrap(vm, counter))
    })),
    methods: &[METHODS, OPERATORS],
    open: true,
    counts_from_zero: Some(|_| true),
    setup: Some(protocol::unhashable),
    ..NativeType::SEALED
};

static ELEMENTS: NativeType = NativeType { module: "itertools", ..iterator::kind("itertools.chain") };

const METHODS: &[Builtin] = &[
    builtin("def Counter.copy(self)", |vm, args| copy(vm, args).map(|copy| wrap(vm, copy))),
    builtin("def Counter.elements(self)", elements),
    builtin("def Counter.fromkeys(cls, iterable, v=)", |_, _| {
        let message = "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.";
        Err(Error::new(&exception::NOT_IMPLEMENTED_ERROR, message))
    }),
    builtin("def Counter.most_common(self, n=)", |vm, args| {
        let counter = args.dict(0)?;
        let wanted = args.some(1).map_or(Ok(usize::MAX), |wanted| {
            how_many(vm, wanted, counter.len()).map_err(|error| error.operands(Operation::WholeNumber, &[wanted]))
        })?;
        ranking(vm, counter, wanted).map(Value::list)
    }),
    builtin("def Counter.subtract(self, iterable=, /, **kwds)", |vm, args| {
        tally(vm, args.dict(0)?, Subtract, args.some(1), args.keywords).map(|()| Value::None)
    }),
    builtin("def Counter.total(self)", |vm, args| {
        let counts = vm.call_method(&args[0], "values", &[])?;
        let sum = vm.builtin("sum")?.into();
        vm.call(&sum, &[counts])
    }),
    builtin("def Counter.update(self, iterable=, /, **kwds)", |vm, args| {
        tally(vm, args.dict(0)?, Add, args.some(1), args.keywords).map(|()| Value::None)
    }),
    builtin("def Counter.__copy__(self)", |vm, args| copy(vm, args).map(|copy| wrap(vm, copy))),
    builtin("def Counter.__delitem__(self, elem)", |vm, args| args.dict(0)?.remove(vm, &args[1]).map(|_| Value::None)),
    builtin("def Counter.__missing__(self, key)", |_, _| Ok(Value::Int(0))),
    builtin("def Counter.__repr__(self)", repr),
];

const OPERATORS: &[Builtin] = &[
    builtin("def Counter.__add__(self, other)", |vm, args| combined(vm, args, Add)),
    builtin("def Counter.__and__(self, other)", |vm, args| combined(vm, args, BitAnd)),
    builtin("def Counter.__or__(self, other)", |vm, args| combined(vm, args, BitOr)),
    builtin("def Counter.__sub__(self, other)", |vm, args| combined(vm, args, Subtract)),
    builtin("def Counter.__iadd__(self, other)", |vm, args| in_place(vm, args, Add)),
    builtin("def Counter.__iand__(self, other)", |vm, args| in_place(vm, args, BitAnd)),
    builtin("def Counter.__ior__(self, other)", |vm, args| in_place(vm, args, BitOr)),
    builtin("def Counter.__isub__(self, other)", |vm, args| in_place(vm, args, Subtract)),
    builtin("def Counter.__neg__(self)", |vm, args| from_nothing(vm, args, Subtract)),
    builtin("def Counter.__pos__(self)", |vm, args| from_nothing(vm, args, Add)),
    builtin("def Counter.__eq__(self, other)", |vm, args| compare(vm, args, Equal, false)),
    builtin("def Counter.__ne__(self, other)", |vm, args| match compare(vm, args, Equal, false)? {
        Value::NotImplemented => Ok(Value::NotImplemented),
        equal => Ok(matches!(equal, Value::False).into()),
    }),
    builtin("def Counter.__ge__(self, other)", |vm, args| compare(vm, args, GreaterOrEqual, false)),
    builtin("def Counter.__gt__(self, other)", |vm, args| compare(vm, args, GreaterOrEqual, true)),
    builtin("def Counter.__le__(self, other)", |vm, args| compare(vm, args, LessOrEqual, false)),
    builtin("def Counter.__lt__(self, other)", |vm, args| compare(vm, args, LessOrEqual, true)),
];

fn wrap(vm: &mut Vm, counts: Rc<Dict>) -> Value {
    Instance::wrap(vm.class(&COUNTER), Value::Dict(counts))
}

fn as_counter(value: &Value) -> Option<&Rc<Dict>> {
    match value.base() {
        Value::Dict(dict) if value.own_class().is_some_and(|class| class.is(&COUNTER)) => Some(dict),
        _ => None,
    }
}

fn copy(vm: &mut Vm, args: &Args) -> Result<Rc<Dict>> {
    let copy = Dict::new();
    tally(vm, &copy, Add, args.get(0), &[]).map(|()| copy)
}

fn count_of(vm: &mut Vm, counter: &Rc<Dict>, key: &Value) -> Result<Value> {
    Ok(counter.get(vm, key)?.unwrap_or(Value::Int(0)))
}

/// The entries as they are now, so that the counter may change meanwhile.
fn snapshot(vm: &mut Vm, counts: &Dict) -> Result<Vec<(Value, Value)>> {
    vm.reserve_items(counts.len() * 2).map(|()| counts.entries().collect())
}

/// Adds or subtracts the counts in a mapping, or one for each item of any other iterable.
fn tally(vm: &mut Vm, counter: &Rc<Dict>, op: BinaryOp, source: Option<&Value>, keywords: &[Keyword]) -> Result<()> {
    match source {
        None => {}
        Some(counts) if counts.is_mapping() && op == Add && counter.len() == 0 => dict::update(vm, counter, counts)?,
        Some(counts) if counts.is_mapping() => {
            let mut pairs = vm.call_method(counts, "items", &[]).and_then(|pairs| vm.iterate(&pairs))?;
            while let Some(pair) = vm.next(&mut pairs)? {
                let (key, count) = vm.halves(&pair)?;
                let known = count_of(vm, counter, &key)?;
                let (left, right) = if op == Add { (&count, &known) } else { (&known, &count) };
                vm.binary(op, left, right).and_then(|count| counter.set(vm, key, count))?;
            }
        }
        Some(items) => {
            let mut items = vm.iterate(items)?;
            let change = if op == Add { 1 } else { -1 };
            let count = |item: Value| {
                if !counter.count_plainly(&item, change) {
                    return Some(item);
                }
                item.discard();
                None
            };
            while let Some(item) = vm.feed(&mut items, count)? {
                adjust(vm, counter, item, op, &Value::Int(1))?;
            }
        }
    }
    if keywords.is_empty() {
        return Ok(());
    }
    let named = Dict::new();
    keywords.iter().for_each(|(name, count)| named.set_str(name, count.clone()));
    tally(vm, counter, op, Some(&Value::Dict(named)), &[])
}

/// `|` keeps the larger count, and `&` the smaller.
#[inline]
fn adjust(vm: &mut Vm, counter: &Rc<Dict>, key: Value, op: BinaryOp, amount: &Value) -> Result<()> {
    let count = match (op, count_of(vm, counter, &key)?) {
        (BitOr, count) if !vm.less(&count, amount)? => count,
        (BitAnd, count) if vm.less(&count, amount)? => count,
        (BitOr | BitAnd, _) => amount.clone(),
        (_, count) => vm.binary(op, &count, amount)?,
    };
    counter.set(vm, key, count)
}

/// Applies an operator to each count, and keeps the positive results.
fn combine(vm: &mut Vm, counter: &Rc<Dict>, op: BinaryOp, other: &Rc<Dict>) -> Result<()> {
    let mut keys = Iter::over_dict(if op == BitAnd { counter } else { other }, DictPart::Keys);
    while let Some(key) = vm.next(&mut keys)? {
        let amount = count_of(vm, other, &key)?;
        adjust(vm, counter, key, op, &amount)?;
    }
    for (key, count) in snapshot(vm, counter)? {
        if !vm.holds(CompareOp::Greater, &count, &Value::Int(0))? {
            counter.remove(vm, &key)?;
        }
    }
    Ok(())
}

fn combined(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result<Value> {
    let Some(other) = as_counter(&args[1]) else { return Ok(Value::NotImplemented) };
    let copy = copy(vm, args)?;
    combine(vm, &copy, op, other).map(|()| wrap(vm, copy))
}

fn in_place(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result<Value> {
    match args[1].base() {
        Value::Dict(other) if op != BitAnd || as_counter(&args[1]).is_some() => {
            combine(vm, args.dict(0)?, op, other).map(|()| args[0].clone())
        }
        other => Err(unsupported(format!("Combining a `Counter` with `{}` objects", other.type_name()))),
    }
}

fn from_nothing(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result<Value> {
    let counts = Dict::new();
    combine(vm, &counts, op, args.dict(0)?).map(|()| wrap(vm, counts))
}

/// Whether `op` holds for every count, missing ones being zero. `strictly` also needs one to differ.
fn compare(vm: &mut Vm, args: &Args, op: CompareOp, strictly: bool) -> Result<Value> {
    let (left, Some(right)) = (args.dict(0)?, as_counter(&args[1])) else { return Ok(Value::NotImplemented) };
    let mut differs = false;
    for counter in [left, right] {
        let mut keys = Iter::over_dict(counter, DictPart::Keys);
        while let Some(key) = vm.next(&mut keys)? {
            let (ours, theirs) = (count_of(vm, left, &key)?, count_of(vm, right, &key)?);
            if !vm.nested("in comparison", |vm| vm.holds(op, &ours, &theirs))? {
                return Ok(Value::False);
            }
            differs = differs || (strictly && !vm.equal(&ours, &theirs)?);
        }
    }
    Ok((differs == strictly).into())
}

/// Reads `wanted` in the steps of `heapq.nlargest`, which decide the error for one that is no int.
fn how_many(vm: &mut Vm, wanted: &Value, size: usize) -> Result<usize> {
    if vm.equal(wanted, &Value::Int(1))? {
        Ok(1)
    } else if vm.holds(GreaterOrEqual, wanted, &Value::Int(size as i64))? {
        vm.slice_bound(wanted).map(|_| size)
    } else {
        let whole = vm.integer(wanted)?;
        Ok(vm.slice_bound(&whole)?.map_or(0, to_size))
    }
}

/// Up to `wanted` pairs of key and count, highest count first.
fn ranking(vm: &mut Vm, counter: &Rc<Dict>, wanted: usize) -> Result<Vec<Value>> {
    static COUNT: Builtin = builtin("count(pair, /)", |vm, args| vm.get_item(&args[0], &Value::Int(1)));
    let pairs = match lowest_count_among(counter, wanted) {
        Some(lowest) => {
            let contenders = counter.entries().filter(|(_, count)| count.as_int() >= Some(lowest));
            contenders.map(|(key, count)| Value::pair(key, count)).collect()
        }
        None => vm.drain(&mut Iter::over_dict(counter, DictPart::Items))?,
    };
    first_in_order::<false>(vm, pairs, Some(&Value::Builtin(&COUNT)), wanted, true)
}

/// The count that the last of the `wanted` has, if they are few of many and all counts are small ints.
fn lowest_count_among(counter: &Dict, wanted: usize) -> Option<i64> {
    let last = wanted.checked_sub(1).filter(|&last| last < counter.len() / 16)?;
    let counts = counter.entries().map(|(_, count)| if let Value::Int(count) = count { Some(count) } else { None });
    Some(*counts.collect::<Option<Vec<_>>>()?.select_nth_unstable_by(last, |one, other| other.cmp(one)).1)
}

fn elements(_: &mut Vm, args: &Args) -> Result<Value> {
    let counter = args.dict(0)?.clone();
    let keys = Iter::over_dict(&counter, DictPart::Keys);
    let items = Iter::custom((counter, keys, Value::None, 0i64), |vm, (counter, keys, key, left)| {
        while *left <= 0 {
            let Some(next) = vm.next(keys)? else { return Ok(None) };
            *left = count_of(vm, counter, &next).and_then(|count| vm.index(&count))?;
            *key = next;
        }
        *left -= 1;
        Ok(Some(key.clone()))
    });
    Ok(items.into_value(&ELEMENTS))
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let counter = args.dict(0)?;
    let ranked = match ranking(vm, counter, usize::MAX) {
        Err(error) if error.is_a(&exception::TYPE_ERROR) => counter.copy(),
        pairs => {
            let ranked = Dict::new();
            dict::update(vm, &ranked, &Value::list(pairs?))?;
            ranked
        }
    };
    let mut out = CompactString::const_new("Counter(");
    if ranked.len() > 0 {
        vm.write_dict(&mut out, &ranked)?;
    }
    Ok((out + ")").into())
}
