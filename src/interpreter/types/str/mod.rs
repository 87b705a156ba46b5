//! The class `str`.

mod case;
mod classify;
pub(crate) mod codec;
mod pad;
mod replace;
pub(super) mod search;
mod split;
pub(crate) mod unicode;

use std::rc::Rc;

pub(super) use split::items_to_join;

use super::protocol;
use crate::interpreter::builtins::quick;
use crate::interpreter::format::Fields;
use crate::interpreter::prelude::*;

pub(crate) static STR: NativeType = NativeType {
    name: "str",
    construct: Some(builtin("str(object=, encoding=, errors=)", construct)),
    methods: &[
        METHODS,
        case::METHODS,
        classify::METHODS,
        pad::METHODS,
        replace::METHODS,
        search::METHODS,
        split::METHODS,
        protocol::SEQUENCE,
        protocol::VALUE,
        protocol::UNCHANGING,
        protocol::JOINING,
        protocol::REMAINDER,
    ],
    ..NativeType::BASIC
};

const METHODS: &[Builtin] = &[
    builtin("str.encode(self, /, encoding=, errors=)", |vm, args| {
        let codec = codec::Codec::from_arguments(args, 1)?;
        Ok(Value::bytes(codec.encode(vm, args.str(0)?)?))
    }),
    builtin("str.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &STR, true)),
    builtin("str.__str__(self, /)", |_, args| Ok(Value::Str(args.str(0)?.clone()))),
    builtin("str.format(self, /, *args, **kwargs)", |vm, args| {
        Ok(vm.fill_template(args.str(0)?, Fields::Arguments(args.rest(1), args.keywords))?.into())
    }),
    builtin("str.format_map(self, mapping, /)", |vm, args| {
        Ok(vm.fill_template(args.str(0)?, Fields::Mapping(&args[1]))?.into())
    }),
    builtin("str.__format__(self, format_spec, /)", |vm, args| Ok(vm.format_natively(&args[0], args.str(1)?)?.into())),
];

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    if let Some(text) = quick::str(vm, args.values) {
        return Ok(text);
    }
    let Some(object) = args.get(0) else { return Ok("".into()) };
    if args.get(1).is_none() && args.get(2).is_none() {
        return Ok(Value::Str(vm.str(object)?));
    }
    match (object, codec::Codec::from_arguments(args, 1)) {
        (Value::Bytes(bytes), codec) => codec?.decode(vm, bytes).map(Str::new).map(Value::Str),
        // With nothing to decode, it does not matter whether we have the encoding.
        (_, Err(error)) if error.is_catchable() => Err(error),
        (Value::Str(_), _) => Err(type_error("decoding str is not supported")),
        _ => Err(type_error(format!("decoding to str: need a bytes-like object, {} found", object.type_name()))),
    }
}

/// A value for `part`, which lies within `whole`. It is `whole` itself if nothing was cut off.
fn part_of(whole: &Rc<Str>, part: &str) -> Value {
    if part.len() == whole.len() { Value::Str(whole.clone()) } else { part.into() }
}
