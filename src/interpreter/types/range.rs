//! `range` and `slice`.

use std::rc::Rc;

use super::protocol;
use crate::interpreter::ops::hash::unhashable;
use crate::interpreter::ops::slice::Slice;
use crate::interpreter::prelude::*;
use crate::syntax::ast::CompareOp;

pub(crate) static RANGE: NativeType = NativeType {
    name: "range",
    construct: Some(builtin("range(first, second=, step=, /)", construct)),
    methods: &[METHODS, protocol::SEQUENCE, protocol::VALUE, super::iterator::REVERSIBLE],
    lacks: "__bool__",
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("@range.start(self)", |_, args| Ok(receiver(args)?.start.into())),
    builtin("@range.stop(self)", |_, args| Ok(receiver(args)?.stop.into())),
    builtin("@range.step(self)", |_, args| Ok(receiver(args)?.step.into())),
    builtin("range.count(self, value, /)", |vm, args| Ok(Value::Int(find(vm, args)?.is_some().into()))),
    builtin("range.index(self, value, /)", |vm, args| match find(vm, args)? {
        Some(at) => Ok(i128::from(at).into()),
        None if args[1].is_int() && args[1].own_class().is_none() => {
            Err(value_error(format!("{} is not in range", vm.repr(&args[1])?)))
        }
        None => Err(value_error("sequence.index(x): x not in sequence")),
    }),
];

pub(in crate::interpreter) fn too_wide() -> Error {
    unsupported("A `range` with a number beyond 64 bits").help("Count with a `while` loop instead.")
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let mut number = |position| match &args[position] {
        Value::Int(int) => Ok(*int),
        other => vm.integer(other)?.as_int().ok_or_else(too_wide),
    };
    let range = match args.values.len() {
        1 => Range { start: 0, stop: number(0)?, step: 1 },
        count => Range { start: number(0)?, stop: number(1)?, step: if count == 2 { 1 } else { number(2)? } },
    };
    if range.step == 0 { Err(value_error("range() arg 3 must not be zero")) } else { Ok(Value::Range(Rc::new(range))) }
}

fn receiver(args: &Args) -> Result<Range> {
    if let Value::Range(range) = &args[0] { Ok(**range) } else { Err(args.wrong_receiver()) }
}

fn find(vm: &mut Vm, args: &Args) -> Result<Option<u64>> {
    let range = receiver(args)?;
    if args[1].is_int() && args[1].own_class().is_none() {
        return Ok(args[1].as_int().and_then(|int| range.position(int)));
    }
    for at in 0..range.len() {
        vm.step()?;
        if vm.equal(&range.at(at).into(), &args[1])? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

pub(crate) static SLICE: NativeType = NativeType {
    name: "slice",
    construct: Some(builtin("slice(first, second=, step=, /)", |vm, args| {
        let [first, second, step] = std::array::from_fn(|position| args.get(position).cloned().into());
        Ok(vm.new_fixed_object(
            &SLICE,
            Slice(if args.values.len() == 1 { [second, first, step] } else { [first, second, step] }),
        ))
    })),
    methods: &[&[
        builtin("@slice.start(self)", bound::<0>),
        builtin("@slice.stop(self)", bound::<1>),
        builtin("@slice.step(self)", bound::<2>),
        builtin("slice.indices(self, length, /)", |vm, args| {
            let length = vm.index(&args[1])?.try_into().map_err(|_| value_error("length should not be negative"))?;
            let Range { start, stop, step } = args.payload::<Slice>()?.bounds(vm)?.within(length);
            Ok(Value::tuple([start, stop, step].map(Value::Int).into()))
        }),
        builtin("slice.__repr__(self, /)", |vm, args| {
            Ok(format!("slice{}", vm.repr(&as_tuple(&args[0]).ok_or_else(|| args.wrong_receiver())?)?).into())
        }),
        builtin("slice.__hash__(self, /)", |vm, args| {
            Ok(vm.hash(&as_tuple(&args[0]).ok_or_else(|| unhashable(&args[0]))?)?.into())
        }),
        builtin("slice.__eq__(self, value, /)", |vm, args| compare(vm, args, CompareOp::Equal)),
        builtin("slice.__lt__(self, value, /)", |vm, args| compare(vm, args, CompareOp::Less)),
        builtin("slice.__le__(self, value, /)", |vm, args| compare(vm, args, CompareOp::LessOrEqual)),
    ]],
    ..NativeType::SEALED
};

fn bound<const POSITION: usize>(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(args.payload::<Slice>()?.0[POSITION].clone())
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result<Value> {
    match as_tuple(&args[0]).zip(as_tuple(&args[1])) {
        Some((left, right)) => vm.compare(op, &left, &right),
        None => Ok(Value::NotImplemented),
    }
}

fn as_tuple(slice: &Value) -> Option<Value> {
    slice.payload::<Slice>().map(|slice| Value::tuple(slice.0.to_vec()))
}
