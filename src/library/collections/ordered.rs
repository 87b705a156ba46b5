//! The methods of `collections.OrderedDict` that `ordered.py` takes from Rust.

use std::rc::Rc;

use crate::interpreter::ops::iterate::DictPart;
use crate::interpreter::prelude::*;
use crate::interpreter::types::dict_view;

pub(super) static METHODS: NativeType = NativeType {
    name: "_OrderedMethods",
    methods: &[&[
        builtin("OrderedDict.keys(self, /)", |vm, args| view(vm, args, DictPart::Keys)),
        builtin("OrderedDict.values(self, /)", |vm, args| view(vm, args, DictPart::Values)),
        builtin("OrderedDict.items(self, /)", |vm, args| view(vm, args, DictPart::Items)),
        builtin("OrderedDict.move_to_end(self, /, key, last=)", move_to_end),
        builtin("OrderedDict.pop(self, /, key, default=)", pop),
        builtin("OrderedDict.popitem(self, /, last=)", popitem),
    ]],
    ..NativeType::SEALED
};

/// The class is made in Python, so it is known here only by its name.
fn receiver<'a>(args: &'a Args) -> Result<&'a Rc<Dict>> {
    match args[0].own_class() {
        Some(class) if class.lineage().any(|class| class.name == "OrderedDict") => args.dict(0),
        _ => Err(args.wrong_receiver()),
    }
}

fn view(vm: &mut Vm, args: &Args, part: DictPart) -> Result<Value> {
    Ok(dict_view::ordered(vm, receiver(args)?, part))
}

fn means_last(vm: &mut Vm, last: Option<&Value>) -> Result<bool> {
    last.map_or(Ok(true), |last| vm.truth(last))
}

fn move_to_end(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (is_last, dict) = (means_last(vm, args.get(2))?, receiver(args)?);
    let hash = vm.hash(&args[1])?;
    if dict.move_to_end(vm, hash, &args[1], is_last)? { Ok(Value::None) } else { Err(key_error(args[1].clone())) }
}

fn pop(vm: &mut Vm, args: &Args) -> Result<Value> {
    let missing = || key_error(args[1].clone()).operands(Operation::Index, &[&args[0], &args[1]]);
    receiver(args)?.remove(vm, &args[1])?.or_else(|| args.get(2).cloned()).ok_or_else(missing)
}

fn popitem(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (is_last, dict) = (means_last(vm, args.get(1))?, receiver(args)?);
    let (key, value) = dict.pop_end(is_last).ok_or_else(|| key_error("dictionary is empty".into()))?;
    Ok(Value::pair(key, value))
}
