//! The classes of iterators, and the built-ins that make them: `enumerate`, `zip`, `map`, `filter` and `reversed`.

use super::{int::INT, str::STR};
use crate::interpreter::builtins::quick;
use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;

const METHODS: &[Builtin] = &[
    builtin("__iter__(self, /)", |_, args| Ok(args[0].clone())),
    builtin("__next__(self, /)", |vm, args| match &args[0] {
        Value::Iterator(shared) => Iter::Shared(shared.clone()).pull_or_stop(vm),
        _ => Err(args.wrong_receiver()),
    }),
];

/// The class of an iterator that `Iter::into_value` makes.
pub(crate) const fn kind(name: &'static str) -> NativeType {
    NativeType { name, methods: &[METHODS], lacks: "__length_hint__ __setstate__", ..NativeType::SEALED }
}

const fn made_by(constructor: Builtin) -> NativeType {
    NativeType { construct: Some(constructor), ..kind(constructor.qualified_name) }
}

pub(crate) static ENUMERATE: NativeType = made_by(builtin("enumerate(iterable, start=)", enumerate));
pub(crate) static ZIP: NativeType = made_by(builtin("zip(*iterables, strict=)", zip));
pub(crate) static MAP: NativeType = made_by(builtin("map(*arguments)", map));
pub(crate) static FILTER: NativeType = made_by(builtin("filter(function, iterable, /)", filter));
pub(crate) static REVERSED: NativeType = made_by(builtin("reversed(sequence, /)", |vm, args| reversed(vm, &args[0])));
pub(in crate::interpreter) static OF_CALLS: NativeType = kind("callable_iterator");
static OF_LIST: NativeType = kind("list_iterator");
static OF_LIST_BACKWARDS: NativeType = kind("list_reverseiterator");
static OF_TUPLE: NativeType = kind("tuple_iterator");
static OF_ASCII: NativeType = kind("str_ascii_iterator");
static OF_STR: NativeType = kind("str_iterator");
static OF_BYTES: NativeType = kind("bytes_iterator");
static OF_RANGE: NativeType = kind("range_iterator");
static OF_SET: NativeType = kind("set_iterator");
pub(in crate::interpreter) static OF_SEQUENCE: NativeType = kind("iterator");
/// By `DictPart`.
pub(super) static OF_DICT: [NativeType; 3] =
    [kind("dict_keyiterator"), kind("dict_valueiterator"), kind("dict_itemiterator")];
static OF_DICT_BACKWARDS: [NativeType; 3] =
    [kind("dict_reversekeyiterator"), kind("dict_reversevalueiterator"), kind("dict_reverseitemiterator")];

pub(in crate::interpreter) fn kind_for(iterable: &Value) -> &'static NativeType {
    match iterable {
        Value::List(_) => &OF_LIST,
        Value::Tuple(_) => &OF_TUPLE,
        Value::Str(text) if text.is_ascii() => &OF_ASCII,
        Value::Str(_) => &OF_STR,
        Value::Bytes(_) => &OF_BYTES,
        Value::Range(_) => &OF_RANGE,
        Value::Set(_) => &OF_SET,
        Value::Dict(_) => &OF_DICT[DictPart::Keys as usize],
        _ => &OF_SEQUENCE,
    }
}

fn enumerate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let count = args.get(1).map_or(Ok(Value::Int(0)), |start| vm.integer(start))?;
    let mut inner = Box::default();
    vm.start(&mut inner, &args[0])?;
    Ok(Iter::Enumerate { inner, count }.into_value(&ENUMERATE))
}

/// Iterations that are read side by side.
pub(crate) struct Sources(pub Vec<Iter>);

impl Sources {
    pub fn new(vm: &mut Vm, iterables: &[Value]) -> Result<Self> {
        let mut sources = Self(Vec::with_capacity(iterables.len()));
        for iterable in iterables {
            vm.start(sources.0.push_mut(Iter::Done), iterable)?;
        }
        Ok(sources)
    }
}

impl Holder for Sources {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0.visit(visitor);
    }
}

/// CPython drops the last first, which shows when generators are closed.
impl Drop for Sources {
    fn drop(&mut self) {
        self.0.reverse();
    }
}

fn zip(vm: &mut Vm, args: &Args) -> Result<Value> {
    let is_strict = args.keyword("strict").map_or(Ok(false), |strict| vm.truth(strict))?;
    if let ([first, second], false) = (args.values, is_strict) {
        let mut both = Box::<[Iter; 2]>::default();
        vm.start(&mut both[1], first)?;
        vm.start(&mut both[0], second)?;
        return Ok(Iter::Zip { both, ended: 0 }.into_value(&ZIP));
    }
    let rows = Iter::custom((Sources::new(vm, args.values)?, is_strict), |vm, (Sources(sources), is_strict)| {
        // A tuple of three needs no vector.
        if let ([firsts, seconds, thirds], false) = (&mut sources[..], *is_strict) {
            let Some(first) = firsts.pull_often(vm)? else { return firsts.pass_end() };
            let Some(second) = seconds.pull_often(vm)? else { return seconds.pass_end() };
            let Some(third) = thirds.pull_often(vm)? else { return thirds.pass_end() };
            return Ok(Some(Value::Tuple(Tuple::short([first, second, third]))));
        }
        let items = next_of_each(vm, sources)?;
        if items.len() == sources.len() {
            return Ok((!items.is_empty()).then(|| Value::tuple(items)));
        }
        if *is_strict {
            check_all_ended(vm, sources, items.len()).map(|()| None)
        } else {
            sources[items.len()].pass_end()
        }
    });
    Ok(rows.into_value(&ZIP))
}

/// One item from each source, up to the first that has ended.
#[inline(always)]
fn next_of_each(vm: &mut Vm, sources: &mut [Iter]) -> Result<Vec<Value>> {
    let mut items = Vec::with_capacity(sources.len());
    for source in sources {
        let Some(item) = source.pull_often(vm)? else { break };
        List::push_to(&mut items, item);
    }
    Ok(items)
}

fn check_all_ended(vm: &mut Vm, sources: &mut [Iter], ended: usize) -> Result<()> {
    let uneven = |position: usize, comparison| {
        let earlier = if position == 1 { " 1".to_owned() } else { format!("s 1-{position}") };
        Err(value_error(format!("zip() argument {} is {comparison} than argument{earlier}", position + 1)))
    };
    if ended > 0 {
        return uneven(ended, "shorter");
    }
    for (position, source) in sources.iter_mut().enumerate().skip(1) {
        if source.pull(vm)?.is_some() {
            return uneven(position, "longer");
        }
    }
    Ok(())
}

fn map(vm: &mut Vm, args: &Args) -> Result<Value> {
    let [function, _, ..] = args.values else { return Err(type_error("map() must have at least two arguments.")) };
    if let [_, only] = args.values {
        let results = Iter::custom((function.clone(), vm.iterate(only)?), |vm, (function, source)| {
            let Some(item) = source.pull_often(vm)? else { return source.pass_end() };
            let item = Held::new([item]);
            let converted = match function {
                Value::Class(class) if class.is(&INT) => quick::int(vm, &item),
                Value::Class(class) if class.is(&STR) => quick::str(vm, &item),
                _ => None,
            };
            converted.map_or_else(|| vm.call_with_one(function, &item[0]), Ok).map(Some)
        });
        return Ok(results.into_value(&MAP));
    }
    if let [_, first, second] = args.values {
        let (first, second) = (vm.iterate(first)?, vm.iterate(second)?);
        let results = Iter::custom((function.clone(), second, first), |vm, (function, seconds, firsts)| {
            let Some(first) = firsts.pull_often(vm)? else { return firsts.pass_end() };
            let Some(second) = seconds.pull_often(vm)? else { return seconds.pass_end() };
            vm.call(function, &Held::new([first, second])).map(Some)
        });
        return Ok(results.into_value(&MAP));
    }
    let results =
        Iter::custom((function.clone(), Sources::new(vm, args.rest(1))?), |vm, (function, Sources(sources))| {
            let Discarded(items) = &Discarded(next_of_each(vm, sources)?);
            sources.get_mut(items.len()).map_or_else(|| vm.call(function, items).map(Some), Iter::pass_end)
        });
    Ok(results.into_value(&MAP))
}

fn filter(vm: &mut Vm, args: &Args) -> Result<Value> {
    let selected = Iter::custom((args.some(0).cloned(), vm.iterate(&args[1])?), |vm, (test, source)| {
        while let Some(item) = vm.step().and_then(|()| source.pull_often(vm))? {
            let is_selected = match test {
                Some(test) => {
                    vm.call(test, std::slice::from_ref(&item)).and_then(|answer| vm.truth_of_owned(answer))?
                }
                None => vm.truth(&item)?,
            };
            if is_selected {
                return Ok(Some(item));
            }
            item.discard();
        }
        source.pass_end()
    });
    Ok(selected.into_value(&FILTER))
}

fn reversed(vm: &mut Vm, sequence: &Value) -> Result<Value> {
    let custom = vm.call_special(sequence, Special::Reversed, &[]);
    if let Some(custom) =
        custom.map_err(|error| error.unless_switched_off(sequence, Special::Reversed, "reversible"))?
    {
        return Ok(custom);
    }
    match sequence.base() {
        Value::Range(range) => {
            let (left, step) = (range.len(), range.step.wrapping_neg());
            return Ok(Iter::Range { next: range.at(left.wrapping_sub(1)), step, left }.into_value(&OF_RANGE));
        }
        Value::Dict(dict) => return Ok(dict_backwards(dict, DictPart::Keys)),
        list @ Value::List(_) => return Ok(Iter::backwards(list).into_value(&OF_LIST_BACKWARDS)),
        _ if sequence.is_sequence() => return Ok(Iter::backwards(sequence).into_value(&REVERSED)),
        Value::Tuple(_) | Value::Str(_) | Value::Bytes(_) => {}
        _ if sequence.defines(Special::GetItem) => {}
        _ => {
            return Err(type_error(format!("'{}' object is not reversible", sequence.type_name()))
                .operands(Operation::Subscript, &[sequence]));
        }
    }
    Ok(Vm::by_index(sequence.clone(), vm.length(sequence)? as i64 - 1, -1).into_value(&REVERSED))
}

pub(super) fn dict_backwards(dict: &std::rc::Rc<Dict>, part: DictPart) -> Value {
    let items =
        Iter::custom((Some(dict.clone()), part, dict.version(), usize::MAX), |_, (source, part, start, cursor)| {
            let Some(dict) = source else { return Ok(None) };
            dict.require_same_keys(*start)?;
            Ok(dict.retreat(cursor, |entry| part.of(entry).whole()).or_else(|| source.take().and(None)))
        });
    items.into_value(&OF_DICT_BACKWARDS[part as usize])
}

pub(super) const REVERSIBLE: &[Builtin] =
    &[builtin("__reversed__(self, /)", |vm, args| reversed(vm, super::protocol::plain(args)?))];
