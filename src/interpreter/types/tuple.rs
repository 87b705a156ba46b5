//! The methods of `tuple`.

use super::{list, protocol};
use crate::interpreter::prelude::*;

pub(crate) static TUPLE: NativeType = NativeType {
    name: "tuple",
    construct: Some(builtin("tuple(iterable=, /)", |vm, args| match args.get(0) {
        Some(Value::Tuple(_)) => Ok(args[0].clone()),
        Some(Value::List(list)) => vm.reserve_items(list.len()).map(|()| Value::Tuple(Tuple::copy_of(&list.items()))),
        source => source.map_or(Ok(Vec::new()), |items| vm.collect(items)).map(Value::tuple),
    })),
    methods: &[
        METHODS,
        protocol::SEQUENCE,
        protocol::VALUE,
        protocol::UNCHANGING,
        protocol::JOINING,
        protocol::GENERIC,
    ],
    ..NativeType::BASIC
};

const METHODS: &[Builtin] = &[
    builtin("tuple.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &TUPLE, true)),
    builtin("tuple.index(self, value, start=, stop=, /)", |vm, args| {
        let found = list::find(vm, args, receiver(args)?.len())?;
        found.map(Value::from).ok_or_else(|| value_error("tuple.index(x): x not in tuple"))
    }),
    builtin("tuple.count(self, value, /)", |vm, args| receiver(args).and_then(|_| list::count(vm, args))),
];

fn receiver<'a>(args: &'a Args) -> Result<&'a [Value]> {
    if let Value::Tuple(items) = args[0].base() { Ok(items) } else { Err(args.wrong_receiver()) }
}
