//! The methods of `list`.

use std::rc::Rc;

use super::protocol;
use crate::interpreter::ops::item::{clamp, count_plainly, position};
use crate::interpreter::prelude::*;
use crate::syntax::ast::BinaryOp;

pub(crate) static LIST: NativeType = NativeType {
    name: "list",
    construct: Some(builtin("list(iterable=, /)", |vm, args| {
        args.get(0).map_or(Ok(Vec::new()), |items| vm.collect(items)).map(Value::list)
    })),
    methods: &[
        METHODS,
        super::iterator::REVERSIBLE,
        protocol::SEQUENCE,
        protocol::VALUE,
        protocol::JOINING,
        protocol::GENERIC,
    ],
    setup: Some(protocol::unhashable),
    ..NativeType::BASIC
};

const METHODS: &[Builtin] = &[
    builtin("list.append(self, object, /)", |_, args| {
        args.list(0)?.push(args[1].clone());
        Ok(Value::None)
    }),
    builtin("list.extend(self, iterable, /)", |vm, args| extend(vm, args.list(0)?, &args[1]).map(|()| Value::None)),
    builtin("list.insert(self, index, object, /)", |vm, args| {
        let (index, mut items) = (vm.index(&args[1])?, args.list(0)?.items_for(&args[2]));
        let at = clamp(index, items.len());
        items.insert(at, args[2].clone());
        Ok(Value::None)
    }),
    builtin("list.pop(self, index=, /)", pop),
    builtin("list.remove(self, value, /)", remove),
    builtin("list.clear(self, /)", |_, args| {
        args.list(0)?.rearrange().edit(Vec::clear);
        Ok(Value::None)
    }),
    builtin("list.index(self, value, start=, stop=, /)", |vm, args| match find(vm, args, args.list(0)?.len())? {
        Some(at) => Ok(at.into()),
        None => Err(value_error(format!("{} is not in list", vm.repr(&args[1])?)).help(ASK_FIRST)),
    }),
    builtin("list.count(self, value, /)", |vm, args| args.list(0).and_then(|_| count(vm, args))),
    builtin("list.sort(self, /, *, key=, reverse=)", |vm, args| sort(vm, args.list(0)?, args).map(|()| Value::None)),
    builtin("list.reverse(self, /)", |_, args| {
        args.list(0)?.rearrange().reverse();
        Ok(Value::None)
    }),
    builtin("list.copy(self, /)", |vm, args| args.list(0).and_then(|_| vm.collect(args[0].base())).map(Value::list)),
    builtin("list.__iadd__(self, value, /)", |vm, args| protocol::change(vm, args, BinaryOp::Add)),
    builtin("list.__imul__(self, value, /)", |vm, args| protocol::change(vm, args, BinaryOp::Multiply)),
    builtin("list.__init__(self, /, *args, **kwargs)", |vm, args| {
        args.list(0)?.rearrange().edit(Vec::clear);
        let items = protocol::initial(vm, args, &LIST)?;
        extend(vm, args.list(0)?, &items).map(|()| Value::None)
    }),
    builtin("list.__new__(class, /, *args, **kwargs)", |vm, args| protocol::new(vm, args, &LIST, false)),
    builtin("list.__setitem__(self, key, value, /)", |vm, args| {
        vm.set_item(protocol::plain(args)?, args[1].clone(), args[2].clone()).map(|()| Value::None)
    }),
    builtin("list.__delitem__(self, key, /)", |vm, args| {
        vm.delete_item(protocol::plain(args)?, &args[1]).map(|()| Value::None)
    }),
];

const ASK_FIRST: &str = "Ask first, with `if item in items:`.";

pub(in crate::interpreter) fn extend(vm: &mut Vm, list: &Rc<List>, source: &Value) -> Result<()> {
    let source = if source.base().address() == Rc::as_ptr(list).addr() { source.base() } else { source };
    if matches!(source, Value::List(_) | Value::Tuple(_)) {
        vm.reserve_items(source.peek_items(<[_]>::len))?;
        if source.address() == Rc::as_ptr(list).addr() {
            list.rearrange().edit(|items| items.extend_from_within(..));
        } else {
            source.peek_items(|more| list.items_mut().extend_from(more));
        }
        return Ok(());
    }
    let mut items = Iter::Done;
    vm.start(&mut items, source)?;
    while let Some(item) = vm.step().and_then(|()| items.pull_often(vm))? {
        list.push(item);
    }
    Ok(())
}

fn pop(vm: &mut Vm, args: &Args) -> Result<Value> {
    let index = args.get(1).map(|index| vm.index(index)).transpose()?;
    let mut items = args.list(0)?.rearrange();
    let empty = || {
        index_error("pop from empty list")
            .help("Ask first whether anything is left, with `if items:` or `while items:`.")
    };
    match index.filter(|_| !items.is_empty()) {
        None => items.pop().ok_or_else(empty),
        Some(index) => {
            position(index, items.len()).map(|at| items.remove(at)).ok_or_else(|| index_error("pop index out of range"))
        }
    }
}

fn remove(vm: &mut Vm, args: &Args) -> Result<Value> {
    let list = args.list(0)?;
    let at = vm.find_in(args[0].base(), &args[1], 0..usize::MAX)?;
    let at = at.ok_or_else(|| value_error("list.remove(x): x not in list").help(ASK_FIRST))?;
    if at < list.len() {
        list.rearrange().remove(at);
    }
    Ok(Value::None)
}

/// The search that `index(self, value, start, stop)` makes.
pub(super) fn find(vm: &mut Vm, args: &Args, length: usize) -> Result<Option<usize>> {
    let mut bound = |position, default| match args.get(position) {
        None => Ok(default),
        Some(bound) => match vm.try_integer(bound)? {
            Some(int) => Ok(vm.slice_bound(&int)?.map_or(default, |index| clamp(index, length))),
            None => Err(type_error("slice indices must be integers or have an __index__ method")),
        },
    };
    let positions = bound(2, 0)?..bound(3, usize::MAX)?;
    vm.find_in(args[0].base(), &args[1], positions)
}

pub(super) fn count(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (mut count, mut from) = args[0].base().peek_items(|items| count_plainly(items, &args[1]));
    vm.check_time()?;
    while let Some(at) = vm.find_in(args[0].base(), &args[1], from..usize::MAX)? {
        (count, from) = (count + 1, at + 1);
    }
    Ok(Value::Int(count))
}

/// Sorts by the keyword arguments `key` and `reverse`. The list looks empty meanwhile, as it does in CPython.
pub(in crate::interpreter) fn sort(vm: &mut Vm, list: &Rc<List>, args: &Args) -> Result<()> {
    let reverse = args.keyword("reverse").map_or(Ok(false), |reverse| vm.truth(reverse))?;
    let mut items = std::mem::take(&mut *list.rearrange()).into_vec();
    let sorted = vm.sort(&mut items, args.keyword("key").filter(|key| !key.is_none()), reverse);
    let added = std::mem::replace(&mut *list.rearrange(), items.into()).into_vec();
    sorted?;
    if added.capacity() == 0 { Ok(()) } else { Err(value_error("list modified during sort")) }
}
