//! `itertools`. Each of its names but `tee` is a class of iterators.

mod arrangements;
mod endless;
mod groups;
mod tee;

use crate::interpreter::prelude::*;
use crate::interpreter::types::iterator::{self, Sources};
use crate::syntax::ast::BinaryOp;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "itertools",
    classes: &[
        &ACCUMULATE,
        &BATCHED,
        &CHAIN,
        &COMPRESS,
        &DROPWHILE,
        &FILTERFALSE,
        &ISLICE,
        &PAIRWISE,
        &STARMAP,
        &TAKEWHILE,
        &ZIP_LONGEST,
        &arrangements::COMBINATIONS,
        &arrangements::PERMUTATIONS,
        &arrangements::PRODUCT,
        &arrangements::WITH_REPLACEMENT,
        &endless::COUNT,
        &endless::CYCLE,
        &endless::REPEAT,
        &groups::GROUPBY,
    ],
    functions: &[&[tee::TEE]],
    ..NativeModule::EMPTY
};

const ITERATE: Builtin = builtin("__iter__(self, /)", |_, args| Ok(args[0].clone()));

const fn tool(name: &'static str, constructor: Option<Builtin>) -> NativeType {
    NativeType { module: "itertools", construct: constructor, ..iterator::kind(name) }
}

/// Declares classes by name, parameters and constructor.
macro_rules! tools {
    ($($class:ident = $name:literal $parameters:literal $make:expr;)*) => {$(
        pub(super) static $class: NativeType = $crate::library::itertools::tool(
            concat!("itertools.", $name),
            Some(builtin(concat!($name, $parameters), $make)),
        );
    )*};
}
use tools;

tools! {
    ACCUMULATE = "accumulate" "(iterable, func=, *, initial=)" accumulate;
    BATCHED = "batched" "(iterable, n, *, strict=)" batched;
    COMPRESS = "compress" "(data, selectors)" compress;
    DROPWHILE = "dropwhile" "(predicate, iterable, /)" |vm, args| Ok(reject(vm, args, true)?.into_value(&DROPWHILE));
    FILTERFALSE = "filterfalse" "(function, iterable, /)" |vm, args| Ok(reject(vm, args, false)?.into_value(&FILTERFALSE));
    ISLICE = "islice" "(iterable, start, stop=, step=, /)" islice;
    PAIRWISE = "pairwise" "(iterable, /)" pairwise;
    STARMAP = "starmap" "(function, iterable, /)" starmap;
    TAKEWHILE = "takewhile" "(predicate, iterable, /)" takewhile;
    ZIP_LONGEST = "zip_longest" "(*iterables, fillvalue=)" zip_longest;
}

static CHAIN: NativeType = NativeType {
    methods: &[
        iterator::kind("").methods[0],
        &[builtin("chain.from_iterable(cls, iterable, /)", |vm, args| chain(vm, &args[1]))],
    ],
    ..tool(
        "itertools.chain",
        Some(builtin("chain(*iterables)", |vm, args| chain(vm, &Value::Tuple(Tuple::copy_of(args.values))))),
    )
};

/// An argument that says how many.
fn how_many(vm: &mut Vm, given: &Value, if_negative: &str) -> Result<usize> {
    to_count(vm.index(given)?).ok_or_else(|| value_error(if_negative))
}

fn passes(vm: &mut Vm, test: &Value, item: &Value) -> Result<bool> {
    vm.call(test, std::slice::from_ref(item)).and_then(|answer| vm.truth_of_owned(answer))
}

fn accumulate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let initial = args.keyword("initial").filter(|initial| !initial.is_none()).cloned();
    let state = (vm.iterate(&args[0])?, args.some(1).cloned(), initial, Value::Unset);
    let totals = Iter::custom(state, |vm, (source, function, initial, total)| {
        let Some(item) = initial.take().map_or_else(|| source.pull_often(vm), |first| Ok(Some(first)))? else {
            return source.pass_end();
        };
        let next = match (total.clone().if_set(), function) {
            (None, _) => item,
            (Some(total), None) => vm.consume(BinaryOp::Add, total, item, Vm::binary)?,
            (Some(total), Some(function)) => vm.call(function, &Held::new([total, item]))?,
        };
        total.replace(next.clone());
        Ok(Some(next))
    });
    Ok(totals.into_value(&ACCUMULATE))
}

fn batched(vm: &mut Vm, args: &Args) -> Result<Value> {
    const TOO_FEW: &str = "n must be at least one";
    let size = Some(how_many(vm, &args[1], TOO_FEW)?).filter(|size| *size > 0).ok_or_else(|| value_error(TOO_FEW))?;
    let is_strict = args.keyword("strict").map_or(Ok(false), |strict| vm.truth(strict))?;
    let batches = Iter::custom((vm.iterate(&args[0])?, size, is_strict), |vm, (source, size, is_strict)| {
        let batch = std::iter::from_fn(|| vm.next(source).transpose()).take(*size).collect::<Result<Vec<_>>>()?;
        match batch.len() {
            0 => Ok(None),
            length if *is_strict && length < *size => Err(value_error("batched(): incomplete batch")),
            _ => Ok(Some(Value::tuple(batch))),
        }
    });
    Ok(batches.into_value(&BATCHED))
}

fn chain(vm: &mut Vm, iterables: &Value) -> Result<Value> {
    let items = Iter::custom((vm.iterate(iterables)?, Iter::Done), |vm, (sources, current)| {
        loop {
            if let Some(item) = current.pull_often(vm)? {
                return Ok(Some(item));
            }
            *current = Iter::Done;
            let Some(source) = vm.next(sources)? else { return Ok(None) };
            vm.start(current, &Held::new([source])[0])?;
        }
    });
    Ok(items.into_value(&CHAIN))
}

fn compress(vm: &mut Vm, args: &Args) -> Result<Value> {
    let items = Iter::custom((vm.iterate(&args[0])?, vm.iterate(&args[1])?), |vm, (data, selectors)| {
        while let Some(item) = vm.next(data)? {
            let Some(selector) = selectors.pull(vm)? else { return selectors.pass_end() };
            if vm.truth(&selector)? {
                return Ok(Some(item));
            }
        }
        data.pass_end()
    });
    Ok(items.into_value(&COMPRESS))
}

/// Leaves out the items that pass a test: all of them, or only those at the start.
fn reject(vm: &mut Vm, args: &Args, only_at_start: bool) -> Result<Iter> {
    let state = (Some(args[0].clone()), vm.iterate(&args[1])?, only_at_start);
    Ok(Iter::custom(state, |vm, (test, source, only_at_start)| {
        while let Some(item) = vm.next(source)? {
            let is_rejected = match &*test {
                None => false,
                Some(Value::None) if !*only_at_start => vm.truth(&item)?,
                Some(test) => passes(vm, test, &item)?,
            };
            if !is_rejected {
                test.take_if(|_| *only_at_start);
                return Ok(Some(item));
            }
        }
        source.pass_end()
    }))
}

fn islice(vm: &mut Vm, args: &Args) -> Result<Value> {
    const RANGE: &str = "for islice() must be None or an integer: 0 <= x <= sys.maxsize.";
    let mut bound = |given: Option<&Value>, default: i64| match given {
        Some(given) => Ok::<_, Error>(vm.try_integer(given)?.and_then(|int| int.as_int()).unwrap_or(-1)),
        None => Ok(default),
    };
    let (start, stop) = if args.get(2).is_some() { (args.some(1), args.some(2)) } else { (None, args.some(1)) };
    let (start, stop, step) = (bound(start, 0)?, bound(stop, i64::MAX)?, bound(args.some(3), 1)?);
    if stop == -1 {
        return Err(value_error(format!("Stop argument {RANGE}")));
    } else if start < 0 || stop < 0 {
        return Err(value_error(format!("Indices {RANGE}")));
    } else if step < 1 {
        return Err(value_error("Step for islice() must be a positive integer or None."));
    }
    let items = Iter::custom(
        (vm.iterate(&args[0])?, (0i64, start), (stop, step)),
        |vm, (source, (read, wanted), (stop, step))| {
            while *read < *wanted && vm.next(source)?.is_some() {
                *read += 1;
            }
            if *read >= *wanted && *read >= *stop {
                *source = Iter::Done;
            }
            let item = if *read < *wanted { None } else { source.pull(vm)? };
            (*read, *wanted) = (*read + 1, wanted.saturating_add(*step).min(*stop));
            if item.is_none() { std::mem::take(source).pass_end() } else { Ok(item) }
        },
    );
    Ok(items.into_value(&ISLICE))
}

fn pairwise(vm: &mut Vm, args: &Args) -> Result<Value> {
    let pairs = Iter::custom((vm.iterate(&args[0])?, None::<Value>), |vm, (source, last)| {
        let Some(first) = last.take().map_or_else(|| source.pull(vm), |last| Ok(Some(last)))? else {
            return source.pass_end();
        };
        *last = source.pull(vm)?;
        last.clone().map_or_else(|| source.pass_end(), |second| Ok(Some(Value::pair(first, second))))
    });
    Ok(pairs.into_value(&PAIRWISE))
}

fn starmap(vm: &mut Vm, args: &Args) -> Result<Value> {
    let results = Iter::custom((args[0].clone(), vm.iterate(&args[1])?), |vm, (function, source)| {
        let Some(row) = source.pull(vm)? else { return source.pass_end() };
        vm.collect(&row).and_then(|arguments| vm.call(function, &arguments)).map(Some)
    });
    Ok(results.into_value(&STARMAP))
}

fn takewhile(vm: &mut Vm, args: &Args) -> Result<Value> {
    let items = Iter::custom((args[0].clone(), vm.iterate(&args[1])?), |vm, (test, source)| match source.pull(vm)? {
        Some(item) if !passes(vm, test, &item)? => {
            *source = Iter::Done;
            Ok(None)
        }
        None => source.pass_end(),
        item => Ok(item),
    });
    Ok(items.into_value(&TAKEWHILE))
}

fn zip_longest(vm: &mut Vm, args: &Args) -> Result<Value> {
    let sources = Sources::new(vm, args.values)?;
    let rows =
        Iter::custom((sources, Value::from(args.keyword("fillvalue").cloned())), |vm, (Sources(sources), filler)| {
            let mut row = Vec::with_capacity(sources.len());
            for source in sources.iter_mut() {
                row.push(source.pull(vm)?.unwrap_or_else(|| {
                    *source = Iter::Done;
                    filler.clone()
                }));
            }
            Ok(sources.iter().any(|source| !matches!(source, Iter::Done)).then(|| Value::tuple(row)))
        });
    Ok(rows.into_value(&ZIP_LONGEST))
}
