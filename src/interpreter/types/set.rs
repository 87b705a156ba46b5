//! The methods of `set` and `frozenset`. Each operation adds its keys in CPython's order, which decides how they print.

use std::rc::Rc;

use super::protocol;
use crate::interpreter::ops::convert::stored_length;
use crate::interpreter::ops::hash::plain_hash;
use crate::interpreter::ops::iterable::STRETCH;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp::{self, BitAnd, BitOr, BitXor, Subtract};
use crate::syntax::ast::CompareOp::{self, GreaterOrEqual, LessOrEqual};

/// The methods of both classes, whose messages name the class.
macro_rules! reading {
    ($class:literal) => {
        &[
            builtin(concat!($class, ".copy(self, /)"), copy_unless_frozen),
            builtin(concat!($class, ".union(self, /, *others)"), |vm, args| {
                combine_all(vm, BitOr, args).map(Value::Set)
            }),
            builtin(concat!($class, ".intersection(self, /, *others)"), |vm, args| {
                combine_all(vm, BitAnd, args).map(Value::Set)
            }),
            builtin(concat!($class, ".difference(self, /, *others)"), |vm, args| {
                combine_all(vm, Subtract, args).map(Value::Set)
            }),
            builtin(concat!($class, ".symmetric_difference(self, other, /)"), |vm, args| {
                combine_all(vm, BitXor, args).map(Value::Set)
            }),
            builtin(concat!($class, ".issubset(self, other, /)"), |vm, args| compare(vm, LessOrEqual, args)),
            builtin(concat!($class, ".issuperset(self, other, /)"), |vm, args| compare(vm, GreaterOrEqual, args)),
            builtin(concat!($class, ".isdisjoint(self, other, /)"), |vm, args| {
                args.set(0).and_then(|_| is_disjoint(vm, args))
            }),
        ]
    };
}

pub(crate) static SET: NativeType = NativeType {
    name: "set",
    construct: Some(builtin("set(iterable=, /)", |vm, args| build(vm, false, args.get(0)).map(Value::Set))),
    methods: &[
        reading!("set"),
        CHANGING,
        protocol::COLLECTION,
        protocol::VALUE,
        protocol::SUBTRACTION,
        protocol::UNION,
        protocol::OVERLAP,
        protocol::GENERIC,
    ],
    setup: Some(protocol::unhashable),
    ..NativeType::BASIC
};

pub(crate) static FROZENSET: NativeType = NativeType {
    name: "frozenset",
    construct: Some(builtin("frozenset(iterable=, /)", |vm, args| match args.get(0) {
        Some(Value::Set(set)) if set.frozen => Ok(args[0].clone()),
        source => build(vm, true, source).map(Value::Set),
    })),
    methods: &[
        reading!("frozenset"),
        &[builtin("frozenset.__new__(class, /, *args, **kwargs)", |vm, args| {
            protocol::new(vm, args, &FROZENSET, true)
        })],
        protocol::COLLECTION,
        protocol::VALUE,
        protocol::SUBTRACTION,
        protocol::UNION,
        protocol::OVERLAP,
        protocol::GENERIC,
    ],
    ..NativeType::BASIC
};

const CHANGING: &[Builtin] = &[
    builtin("set.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &SET, false)),
    builtin("set.__init__(self, /, *args, **kwargs)", |vm, args| {
        mutable(args)?.clear();
        if let Value::Set(keys) = protocol::initial(vm, args, &SET)? {
            mutable(args)?.swap(&keys);
        }
        Ok(Value::None)
    }),
    builtin("set.__iand__(self, value, /)", |vm, args| protocol::change(vm, args, BitAnd)),
    builtin("set.__ior__(self, value, /)", |vm, args| protocol::change(vm, args, BitOr)),
    builtin("set.__isub__(self, value, /)", |vm, args| protocol::change(vm, args, Subtract)),
    builtin("set.__ixor__(self, value, /)", |vm, args| protocol::change(vm, args, BitXor)),
    builtin("set.add(self, element, /)", |vm, args| mutable(args)?.add(vm, args[1].clone()).map(|()| Value::None)),
    builtin("set.discard(self, element, /)", |vm, args| mutable(args)?.remove(vm, &args[1]).map(|_| Value::None)),
    builtin("set.remove(self, element, /)", |vm, args| match mutable(args)?.remove(vm, &args[1])? {
        true => Ok(Value::None),
        false => Err(key_error(args[1].clone()).help("Use `discard`, which does nothing if the item is not there.")),
    }),
    builtin("set.pop(self, /)", |_, args| {
        mutable(args)?.pop().ok_or_else(|| key_error("pop from an empty set".into()))
    }),
    builtin("set.clear(self, /)", |_, args| mutable(args).map(|set| set.clear()).map(|()| Value::None)),
    builtin("set.update(self, /, *others)", |vm, args| update_all(vm, BitOr, args)),
    builtin("set.intersection_update(self, /, *others)", |vm, args| update_all(vm, BitAnd, args)),
    builtin("set.difference_update(self, /, *others)", |vm, args| update_all(vm, Subtract, args)),
    builtin("set.symmetric_difference_update(self, other, /)", |vm, args| update_all(vm, BitXor, args)),
];

#[inline]
fn mutable<'a>(args: &Args<'a>) -> Result<&'a Rc<Set>> {
    args.set(0).and_then(|set| if set.frozen { Err(args.wrong_receiver()) } else { Ok(set) })
}

pub(crate) fn build(vm: &mut Vm, frozen: bool, source: Option<&Value>) -> Result<Rc<Set>> {
    let set = Set::new(frozen);
    source.map_or(Ok(()), |source| update(vm, BitOr, &set, source)).map(|()| set)
}

fn copy(vm: &mut Vm, set: &Rc<Set>) -> Result<Rc<Set>> {
    let copy = Set::new(set.frozen);
    copy.merge(vm, set).map(|()| copy)
}

fn copy_unless_frozen(vm: &mut Vm, args: &Args) -> Result<Value> {
    let set = args.set(0)?;
    if set.frozen { Ok(args[0].base().clone()) } else { copy(vm, set).map(Value::Set) }
}

/// A set of any class is read as it is stored, whatever its `__iter__` does.
fn as_stored(source: &Value) -> &Value {
    if let Value::Set(_) = source.base() { source.base() } else { source }
}

/// Gives `visit` each item with its hash, which a set or a dict knows already. It passes over those that `settle` has
/// dealt with, which must run no Python code, nor change the source.
fn for_each(
    vm: &mut Vm,
    source: &Value,
    mut settle: impl FnMut(i64, &Value) -> bool,
    visit: &mut dyn FnMut(&mut Vm, i64, Value) -> Result<()>,
) -> Result<()> {
    match source {
        Value::Set(set) => {
            let mut cursor = 0;
            loop {
                set.offer(
                    &mut cursor,
                    #[inline(always)]
                    |hash, key| settle(hash, key),
                );
                vm.step()?;
                let Some((hash, key)) = set.advance(&mut cursor) else { return Ok(()) };
                visit(vm, hash, key)?;
            }
        }
        Value::Dict(dict) => {
            dict.for_each(|hash, key, _| vm.step().and_then(|()| visit(vm, hash, key)).map(|()| true)).map(drop)
        }
        _ => {
            let mut items = Iter::Done;
            vm.start(&mut items, source)?;
            if let Iter::List { next, .. } | Iter::Tuple { next, .. } = &mut items {
                // The first stretch of stored items needs no copies.
                source.peek_items(|stored| {
                    for item in &stored[..stored.len().min(STRETCH)] {
                        if !plain_hash(item).is_some_and(|hash| settle(hash, item)) {
                            break;
                        }
                        *next += 1;
                    }
                });
                vm.take_steps(*next)?;
            }
            while let Some(item) = vm.feed(
                &mut items,
                #[inline(always)]
                |item| {
                    if !plain_hash(&item).is_some_and(|hash| settle(hash, &item)) {
                        return Some(item);
                    }
                    item.discard();
                    None
                },
            )? {
                let hash = vm.hash(&item)?;
                visit(vm, hash, item)?;
            }
            Ok(())
        }
    }
}

/// `set op= other`, where `other` may be any iterable.
pub(crate) fn update(vm: &mut Vm, op: BinaryOp, set: &Rc<Set>, other: &Value) -> Result<()> {
    let other = as_stored(other);
    // Any other source might be reading this very set.
    let remove = |hash, key: &Value| matches!(other, Value::Set(_)).then(|| set.remove_plainly(hash, key))?;
    match (op, other) {
        (Subtract | BitXor, Value::Set(same)) if Rc::ptr_eq(set, same) => set.clear(),
        (BitOr, Value::Set(other)) => set.merge(vm, other)?,
        (BitOr, _) => {
            if let Value::Dict(dict) = other {
                set.expect(dict.len());
            }
            for_each(
                vm,
                other,
                #[inline(always)]
                |hash, key| set.add_plainly(hash, key),
                &mut |vm, hash, key| set.add_hashed(vm, hash, key),
            )?;
        }
        (BitAnd, _) => set.swap(&combine(vm, BitAnd, set, other)?),
        (Subtract, _) => {
            for_each(vm, other, |hash, key| remove(hash, key).is_some(), &mut |vm, hash, key| {
                set.remove_hashed(vm, hash, &key).map(|_| key.discard())
            })?;
            set.tidy();
        }
        (_, Value::Set(_) | Value::Dict(_)) => {
            let toggle = |hash, key: &Value| remove(hash, key).is_some_and(|was| was || set.add_plainly(hash, key));
            for_each(vm, other, toggle, &mut |vm, hash, key| {
                if set.remove_hashed(vm, hash, &key)? { Ok(()) } else { set.add_hashed(vm, hash, key) }
            })?
        }
        _ => {
            let distinct = Value::Set(build(vm, false, Some(other))?);
            update(vm, op, set, &distinct)?;
        }
    }
    Ok(())
}

/// `set op other`, where `other` may be any iterable.
pub(crate) fn combine(vm: &mut Vm, op: BinaryOp, set: &Rc<Set>, other: &Value) -> Result<Rc<Set>> {
    let (own, other) = (Value::Set(set.clone()), as_stored(other));
    let other_length = stored_length(other).filter(|_| matches!(other, Value::Set(_) | Value::Dict(_)));
    let (read, searched, wanted) = match (op, other) {
        (BitAnd | BitOr, _) if own.is(other) => return copy(vm, set),
        (BitAnd, Value::Set(larger)) if larger.len() > set.len() => (&own, other, true),
        (BitAnd, _) => (other, &own, true),
        (Subtract, _) if other_length.is_some_and(|length| set.len() / 4 <= length) => (&own, other, false),
        (BitXor, _) => {
            let result = build(vm, set.frozen, Some(other))?;
            return update(vm, op, &result, &own).map(|()| result);
        }
        _ => {
            let result = copy(vm, set)?;
            return update(vm, op, &result, other).map(|()| result);
        }
    };
    let result = Set::new(set.frozen);
    for_each(
        vm,
        read,
        #[inline(always)]
        |hash, key| match searched {
            Value::Set(searched) if let Some(is_there) = searched.contains_plainly(hash, key) => {
                is_there != wanted || result.add_plainly(hash, key)
            }
            _ => false,
        },
        &mut |vm, hash, key| {
            let is_there = match searched {
                Value::Set(searched) => searched.contains_hashed(vm, hash, &key)?,
                _ => vm.contains(searched, &key)?,
            };
            if is_there == wanted {
                return result.add_hashed(vm, hash, key);
            }
            key.discard();
            Ok(())
        },
    )?;
    Ok(result)
}

fn combine_all(vm: &mut Vm, op: BinaryOp, args: &Args) -> Result<Rc<Set>> {
    let [first, others @ ..] = args.rest(1) else { return copy(vm, args.set(0)?) };
    let result = combine(vm, op, args.set(0)?, first)?;
    others.iter().try_for_each(|other| update(vm, op, &result, other)).map(|()| result)
}

fn update_all(vm: &mut Vm, op: BinaryOp, args: &Args) -> Result<Value> {
    let set = mutable(args)?;
    args.rest(1).iter().try_for_each(|other| update(vm, op, set, other)).map(|()| Value::None)
}

fn compare(vm: &mut Vm, op: CompareOp, args: &Args) -> Result<Value> {
    let set = args.set(0)?;
    if let Value::Set(other) = &args[1]
        && let Some(holds) = op.holds_for_small_sets(set, other)
    {
        return Ok(holds.into());
    }
    let other = if let Value::Set(_) = args[1].base() {
        args[1].base().clone()
    } else {
        Value::Set(build(vm, false, Some(&args[1]))?)
    };
    vm.compare_as_sets(op, args[0].base(), &other).map(Value::from)
}

pub(super) fn is_disjoint(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (own, other) = (args[0].base(), &args[1]);
    let is_larger = matches!((own, other), (Value::Set(own), Value::Set(other)) if other.len() > own.len());
    let (searched, read) = if is_larger { (other, own) } else { (own, other) };
    if let (Value::Set(searched), Value::Set(read)) = (searched, read) {
        for (hash, key) in read.hashed_keys() {
            let is_shared = vm.step().and_then(|()| searched.contains_hashed(vm, hash, &key))?;
            key.discard();
            if is_shared {
                return Ok(Value::False);
            }
        }
        return Ok(Value::True);
    }
    let mut items = vm.iterate(read)?;
    while let Some(item) = vm.next(&mut items)? {
        if vm.contains(searched, &item)? {
            return Ok(Value::False);
        }
    }
    Ok(Value::True)
}
