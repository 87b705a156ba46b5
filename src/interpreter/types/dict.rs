//! The methods of `dict`.

use std::rc::Rc;

use super::{dict_view, protocol};
use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp;

pub(crate) static DICT: NativeType = NativeType {
    name: "dict",
    construct: Some(builtin("dict(source=, /, **entries)", |vm, args| {
        if let ([source @ Value::Dict(_)], []) = (args.values, args.keywords) {
            return copy(vm, source).map(Value::Dict);
        }
        let dict = Dict::new();
        fill(vm, &dict, args.get(0), args.keywords).map(|()| Value::Dict(dict))
    })),
    methods: &[
        METHODS,
        super::iterator::REVERSIBLE,
        protocol::COLLECTION,
        protocol::VALUE,
        protocol::UNION,
        protocol::GENERIC,
    ],
    setup: Some(protocol::unhashable),
    ..NativeType::BASIC
};

const METHODS: &[Builtin] = &[
    builtin("dict.get(self, key, default=, /)", |vm, args| {
        Ok(args.dict(0)?.get(vm, &args[1])?.unwrap_or_else(|| default(args)))
    }),
    builtin("dict.keys(self, /)", |vm, args| Ok(dict_view::new(vm, args.dict(0)?, DictPart::Keys))),
    builtin("dict.values(self, /)", |vm, args| Ok(dict_view::new(vm, args.dict(0)?, DictPart::Values))),
    builtin("dict.items(self, /)", |vm, args| Ok(dict_view::new(vm, args.dict(0)?, DictPart::Items))),
    builtin("dict.setdefault(self, key, default=, /)", |vm, args| {
        args.dict(0)?.get_or_add(vm, &args[1], args.get(2).unwrap_or(&Value::None))
    }),
    builtin("dict.pop(self, key, default=, /)", |vm, args| {
        args.dict(0)?
            .remove(vm, &args[1])?
            .or_else(|| args.get(2).cloned())
            .ok_or_else(|| key_error(args[1].clone()).operands(Operation::Index, &[&args[0], &args[1]]))
    }),
    builtin("dict.popitem(self, /)", |_, args| {
        args.dict(0)?
            .pop_end(true)
            .map(|(key, value)| Value::pair(key, value))
            .ok_or_else(|| key_error("popitem(): dictionary is empty".into()))
    }),
    builtin("dict.update(self, source=, /, **entries)", |vm, args| {
        fill(vm, args.dict(0)?, args.get(1), args.keywords).map(|()| Value::None)
    }),
    builtin("dict.clear(self, /)", |_, args| args.dict(0).map(|dict| dict.clear()).map(|()| Value::None)),
    builtin("dict.copy(self, /)", |vm, args| args.dict(0).and_then(|_| copy(vm, &args[0])).map(Value::Dict)),
    builtin("dict.fromkeys(cls, iterable, value=, /)", |vm, args| {
        let (made, mut keys) = (vm.call(&args[0], &[])?, vm.iterate(&args[1])?);
        while let Some(key) = vm.next(&mut keys)? {
            match &made {
                Value::Dict(dict) => dict.set(vm, key, default(args))?,
                _ => vm.set_item(&made, key, default(args))?,
            }
        }
        Ok(made)
    }),
    builtin("dict.__init__(self, /, *args, **kwargs)", |vm, args| {
        let entries = protocol::initial(vm, args, &DICT)?;
        update(vm, args.dict(0)?, &entries).map(|()| Value::None)
    }),
    builtin("dict.__ior__(self, value, /)", |vm, args| protocol::change(vm, args, BinaryOp::BitOr)),
    builtin("dict.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &DICT, false)),
    builtin("dict.__getitem__(self, key, /)", |vm, args| {
        args.dict(0)?.get(vm, &args[1])?.map_or_else(|| vm.missing_key(&args[0], &args[1]), Ok)
    }),
    builtin("dict.__setitem__(self, key, value, /)", |vm, args| {
        args.dict(0)?.set(vm, args[1].clone(), args[2].clone()).map(|()| Value::None)
    }),
    builtin("dict.__delitem__(self, key, /)", |vm, args| {
        args.dict(0)?.remove(vm, &args[1])?.map(|_| Value::None).ok_or_else(|| key_error(args[1].clone()))
    }),
];

/// The second argument after `self`, or `None`.
#[inline]
fn default(args: &Args) -> Value {
    if let Some(default) = args.get(2) { default.clone() } else { Value::None }
}

/// A plain dict with the entries of a mapping.
pub(in crate::interpreter) fn copy(vm: &mut Vm, source: &Value) -> Result<Rc<Dict>> {
    if let Value::Dict(dict) = source.base_for(Special::Iter) {
        return vm.reserve_items(dict.len() * 3).map(|()| dict.copy());
    }
    let copy = Dict::new();
    update(vm, &copy, source).map(|()| copy)
}

fn fill(vm: &mut Vm, dict: &Rc<Dict>, source: Option<&Value>, keywords: &[Keyword]) -> Result<()> {
    source.map_or(Ok(()), |source| update(vm, dict, source))?;
    keywords.iter().try_for_each(|(name, value)| dict.set(vm, Value::Str(name.clone()), value.clone()))
}

/// Adds the entries of a mapping, or of an iterable of pairs.
pub(crate) fn update(vm: &mut Vm, dict: &Rc<Dict>, source: &Value) -> Result<()> {
    if let Value::Dict(source) = source.base_for(Special::Iter) {
        if dict.len() == 0 {
            return vm.reserve_items(source.len() * 3).and_then(|()| vm.check_time()).map(|()| dict.fill_from(source));
        }
        let add = |hash, key, value| vm.step().and_then(|()| dict.set_hashed(vm, hash, key, value)).map(|()| true);
        return source.for_each(add).map(drop);
    }
    if let Some(entries) = vm.mapping_entries(source)? {
        return entries.into_iter().try_for_each(|(key, value)| vm.step().and_then(|()| dict.set(vm, key, value)));
    }
    let (mut pairs, mut position) = (vm.iterate(source)?, -1i64);
    while let Some(pair) = vm.next(&mut pairs)? {
        position += 1;
        if let Value::Tuple(parts) = &pair
            && let [key, value] = &parts[..]
        {
            dict.set(vm, key.clone(), value.clone())?;
            pair.discard();
            continue;
        }
        let not_a_pair =
            || type_error(format!("cannot convert dictionary update sequence element #{position} to a sequence"));
        let mut parts = vm.try_iterate(&pair)?.ok_or_else(not_a_pair)?;
        let wrong_length = |parts: Vec<_>| {
            value_error(format!(
                "dictionary update sequence element #{position} has length {}; 2 is required",
                parts.len()
            ))
        };
        let [key, value] = vm.drain(&mut parts)?.try_into().map_err(wrong_length)?;
        dict.set(vm, key, value)?;
    }
    Ok(())
}
