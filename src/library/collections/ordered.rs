//! The methods of `collections.OrderedDict` that `ordered.py` takes from Rust.

use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::interpreter::types::dict_view;

pub(super) static METHODS: NativeType = NativeType {
    name: "_OrderedMethods",
    methods: &[&[
        builtin("OrderedDict.keys(self, /)", |vm, args| dict_view::ordered(vm, args, DictPart::Keys)),
        builtin("OrderedDict.values(self, /)", |vm, args| dict_view::ordered(vm, args, DictPart::Values)),
        builtin("OrderedDict.items(self, /)", |vm, args| dict_view::ordered(vm, args, DictPart::Items)),
        builtin("OrderedDict.move_to_end(self, /, key, last=)", move_to_end),
        builtin("OrderedDict.popitem(self, /, last=)", popitem),
    ]],
    ..NativeType::SEALED
};

fn means_last(vm: &mut Vm, last: Option<&Value>) -> Result<bool> {
    last.map_or(Ok(true), |last| vm.truth(last))
}

fn move_to_end(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (is_last, dict) = (means_last(vm, args.get(2))?, args.dict(0)?);
    let hash = vm.hash(&args[1])?;
    if dict.move_to_end(vm, hash, &args[1], is_last)? { Ok(Value::None) } else { Err(key_error(args[1].clone())) }
}

fn popitem(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (is_last, dict) = (means_last(vm, args.get(1))?, args.dict(0)?);
    let (key, value) = dict.pop_end(is_last).ok_or_else(|| key_error("dictionary is empty".into()))?;
    Ok(Value::pair(key, value))
}
