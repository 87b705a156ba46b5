//! `collections.deque`.

use std::cell::{Cell, RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::interpreter::ops::item::{clamp, find_plainly, position};
use crate::interpreter::prelude::*;
use crate::interpreter::types::{iterator, protocol};
use crate::syntax::ast::CompareOp;

pub(crate) static DEQUE: NativeType = NativeType {
    name: "collections.deque",
    module: "collections",
    construct: Some(builtin("deque(iterable=, maxlen=)", construct)),
    methods: &[METHODS, SPECIAL_METHODS, protocol::GENERIC],
    lacks: "__sizeof__",
    subclassable: true,
    length: Some(|deque| deque.peek_payload(Deque::len)),
    item_at: Some(|deque, index| deque.peek_payload(|deque: &Deque| deque.get(position(index, deque.len())?))?),
    set_item_at: Some(|deque, index, item| {
        let set = |deque: &Deque| position(index, deque.len()).map(|at| deque.set(at, item));
        deque.peek_payload(set).flatten().is_some()
    }),
    items: Some(|deque| deque.peek_payload(|deque: &Deque| Value::copies(deque.items.borrow_mut().make_contiguous()))),
    iterate: Some(|deque| Some(iterate(deque.payload()?, End::Front))),
    setup: Some(|vm, class| {
        class.define("__matches_as__", "sequence".into());
        protocol::unhashable(vm, class)
    }),
    ..NativeType::SEALED
};

static FORWARDS: NativeType = NativeType { module: "collections", ..iterator::kind("collections._deque_iterator") };
static BACKWARDS: NativeType =
    NativeType { module: "collections", ..iterator::kind("collections._deque_reverse_iterator") };

const METHODS: &[Builtin] = &[
    builtin("deque.append(self, item, /)", |_, args| {
        args.peek_payload(|deque: &Deque| deque.push(End::Back, args[1].clone()))
    }),
    builtin("deque.appendleft(self, item, /)", |_, args| {
        args.peek_payload(|deque: &Deque| deque.push(End::Front, args[1].clone()))
    }),
    builtin("deque.clear(self, /)", |_, args| {
        args.payload::<Deque>()?.edit().clear();
        Ok(Value::None)
    }),
    builtin("deque.copy(self, /)", copy),
    builtin("deque.count(self, value, /)", count),
    builtin("deque.extend(self, iterable, /)", |vm, args| {
        extend(vm, &args[0], End::Back, &args[1]).map(|()| Value::None)
    }),
    builtin("deque.extendleft(self, iterable, /)", |vm, args| {
        extend(vm, &args[0], End::Front, &args[1]).map(|()| Value::None)
    }),
    builtin("deque.index(self, value, start=, stop=, /)", |vm, args| index(vm, args).map(Value::from)),
    builtin("deque.insert(self, index, value, /)", insert),
    builtin("@deque.maxlen(self)", |_, args| Ok(args.payload::<Deque>()?.capacity.get().into())),
    builtin("deque.pop(self, /)", |_, args| {
        args.peek_payload(|deque: &Deque| deque.edit().pop_back())?.ok_or_else(empty)
    }),
    builtin("deque.popleft(self, /)", |_, args| {
        args.peek_payload(|deque: &Deque| deque.edit().pop_front())?.ok_or_else(empty)
    }),
    builtin("deque.remove(self, value, /)", remove),
    builtin("deque.reverse(self, /)", |_, args| {
        args.payload::<Deque>()?.items.borrow_mut().make_contiguous().reverse();
        Ok(Value::None)
    }),
    builtin("deque.rotate(self, n=, /)", rotate),
];

const SPECIAL_METHODS: &[Builtin] = &[
    builtin("deque.__add__(self, value, /)", add),
    builtin("deque.__contains__(self, key, /)", |vm, args| Ok(find(vm, args, 0..usize::MAX)?.is_some().into())),
    builtin("deque.__copy__(self, /)", copy),
    builtin("deque.__delitem__(self, key, /)", |vm, args| {
        let (deque, at) = subscript(vm, args)?;
        deque.edit().remove(at);
        Ok(Value::None)
    }),
    builtin("deque.__eq__(self, value, /)", |vm, args| compare(vm, args, CompareOp::Equal)),
    builtin("deque.__ge__(self, value, /)", |vm, args| compare(vm, args, CompareOp::GreaterOrEqual)),
    builtin("deque.__getitem__(self, key, /)", |vm, args| subscript(vm, args).map(|(deque, at)| deque.get(at).into())),
    builtin("deque.__gt__(self, value, /)", |vm, args| compare(vm, args, CompareOp::Greater)),
    builtin("deque.__iadd__(self, value, /)", |vm, args| {
        extend(vm, &args[0], End::Back, &args[1]).map(|()| args[0].clone())
    }),
    builtin("deque.__imul__(self, value, /)", |vm, args| repeat(vm, args[0].clone(), &args[1])),
    builtin("deque.__init__(self, /, *args, **kwargs)", init),
    builtin("deque.__iter__(self, /)", |_, args| Ok(iterate(args.payload()?, End::Front).into_value(&FORWARDS))),
    builtin("deque.__le__(self, value, /)", |vm, args| compare(vm, args, CompareOp::LessOrEqual)),
    builtin("deque.__len__(self, /)", |_, args| Ok(args.payload::<Deque>()?.len().into())),
    builtin("deque.__lt__(self, value, /)", |vm, args| compare(vm, args, CompareOp::Less)),
    builtin("deque.__mul__(self, value, /)", multiply),
    builtin("deque.__ne__(self, value, /)", |vm, args| compare(vm, args, CompareOp::NotEqual)),
    builtin("deque.__new__(class, /, *args, **kwargs)", |_, args| {
        let class = args.class(0)?;
        if !class.derives_from(&DEQUE) {
            return Err(type_error(format!("{0}.__new__({1}): {1} is not a subtype of {0}", DEQUE.name, class.name)));
        }
        let deque = Instance::new(class.clone());
        deque.set_payload(Deque::default());
        Ok(Value::Instance(deque))
    }),
    builtin("deque.__repr__(self, /)", repr),
    builtin("deque.__reversed__(self, /)", |_, args| Ok(iterate(args.payload()?, End::Back).into_value(&BACKWARDS))),
    builtin("deque.__rmul__(self, value, /)", multiply),
    builtin("deque.__setitem__(self, key, value, /)", |vm, args| {
        let (deque, at) = subscript(vm, args)?;
        deque.set(at, &args[2]);
        Ok(Value::None)
    }),
];

#[derive(Clone, Copy)]
enum End {
    Front,
    Back,
}

#[derive(Clone, Default)]
struct Deque {
    items: RefCell<VecDeque<Value>>,
    capacity: Cell<Option<usize>>,
    /// Goes up whenever items move, which an iterator must notice.
    edits: Cell<u64>,
}

holds!(Deque { items, capacity, edits });

impl Deque {
    fn len(&self) -> usize {
        self.items.borrow().len()
    }

    fn get(&self, at: usize) -> Option<Value> {
        self.items.borrow().get(at).cloned()
    }

    fn set(&self, at: usize, item: &Value) {
        self.items.borrow_mut()[at].replace(item.clone());
    }

    /// It gives up if a comparison changes the deque.
    fn find(&self, vm: &mut Vm, wanted: &Value, mut positions: std::ops::Range<usize>) -> Result<Option<usize>> {
        vm.check_time()?;
        let edits = self.edits.get();
        let plainly = find_plainly(self.items.borrow().iter(), wanted, &mut positions);
        plainly.map_or_else(
            || vm.find_item(|at| self.get(at).filter(|_| self.edits.get() == edits), wanted, positions),
            Ok,
        )
    }

    /// The borrow must end before any Python code runs.
    fn edit(&self) -> RefMut<'_, VecDeque<Value>> {
        self.edits.update(|edits| edits + 1);
        self.items.borrow_mut()
    }

    /// A full deque loses an item at the other end. Gives `None`, as `append` does.
    #[inline(always)]
    fn push(&self, end: End, item: Value) -> Value {
        let mut items = self.edit();
        match end {
            End::Front => items.push_front(item),
            End::Back => items.push_back(item),
        }
        if self.capacity.get().is_some_and(|capacity| items.len() > capacity) {
            match end {
                End::Front => items.pop_back(),
                End::Back => items.pop_front(),
            };
        }
        Value::None
    }
}

const MUTATED: &str = "deque mutated during iteration";

fn mutated() -> Error {
    runtime_error(MUTATED).help("Loop over a copy, as in `for item in list(items):`.")
}

fn empty() -> Error {
    index_error("pop from an empty deque").help("Check that there is something in it first, as in `if items:`.")
}

fn payload(deque: &Value) -> Result<Rc<Deque>> {
    deque.payload().ok_or_else(|| type_error("descriptor requires a 'collections.deque' object"))
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let capacity = match args.some(1) {
        None => None,
        Some(size) if size.is_int() => {
            Some(to_count(vm.index(size)?).ok_or_else(|| value_error("maxlen must be non-negative"))?)
        }
        Some(_) => return Err(type_error("an integer is required")),
    };
    let deque = vm.new_object(&DEQUE, Deque { capacity: Cell::new(capacity), ..Deque::default() });
    args.get(0).map(|source| extend(vm, &deque, End::Back, source)).transpose()?;
    Ok(deque)
}

/// Takes over what the arguments would make of a plain deque.
fn init(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (deque, plain) = (args.payload::<Deque>()?, Value::Class(vm.class(&DEQUE)));
    deque.edit().clear();
    if let Some(made) = vm.call_with(&plain, args.rest(1), args.keywords)?.payload::<Deque>() {
        deque.capacity.set(made.capacity.get());
        *deque.edit() = made.items.take();
    }
    Ok(Value::None)
}

fn extend(vm: &mut Vm, receiver: &Value, end: End, source: &Value) -> Result<()> {
    let deque = payload(receiver)?;
    if let count @ 1.. = source.peek_items(<[Value]>::len) {
        vm.reserve_items(count.min(deque.capacity.get().unwrap_or(count)))?;
        source.peek_items(|items| items.iter().for_each(|item| deque.push(end, item.clone()).discard()));
        return vm.check_time();
    }
    let source = if source.is(receiver) { &Value::list(vm.collect(source)?) } else { source };
    let mut items = vm.iterate(source)?;
    let push = |item| {
        deque.push(end, item).discard();
        None
    };
    vm.feed(&mut items, push).map(drop)
}

fn copy(vm: &mut Vm, args: &Args) -> Result<Value> {
    let deque = args.payload::<Deque>()?;
    let class = args.instance()?.class();
    if !class.is(&DEQUE) {
        let arguments = Vec::from_iter([args[0].clone()].into_iter().chain(deque.capacity.get().map(Value::from)));
        return vm.call(&Value::Class(class.clone()), &arguments);
    }
    vm.reserve_items(deque.len())?;
    Ok(vm.new_object(&DEQUE, Deque::clone(&deque)))
}

fn add(vm: &mut Vm, args: &Args) -> Result<Value> {
    if args[1].payload::<Deque>().is_none() {
        return Err(type_error(format!("can only concatenate deque (not \"{}\") to deque", args[1].type_name())));
    }
    let joined = copy(vm, args)?;
    extend(vm, &joined, End::Back, &args[1]).map(|()| joined)
}

fn multiply(vm: &mut Vm, args: &Args) -> Result<Value> {
    copy(vm, args).and_then(|copy| repeat(vm, copy, &args[1]))
}

fn repeat(vm: &mut Vm, deque: Value, count: &Value) -> Result<Value> {
    let own = payload(&deque)?;
    let items = Value::list(vm.drain(&mut iterate(own.clone(), End::Front))?);
    let repeated = vm.binary(crate::syntax::ast::BinaryOp::Multiply, &items, count)?;
    own.edit().clear();
    extend(vm, &deque, End::Back, &repeated).map(|()| deque)
}

fn count(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (mut items, mut count) = (iterate(args.payload()?, End::Front), 0);
    while let Some(item) = vm.next(&mut items)? {
        count += usize::from(vm.same_or_equal(&item, &args[1])?);
    }
    Ok(count.into())
}

fn index(vm: &mut Vm, args: &Args) -> Result<usize> {
    let (start, stop) = (vm.slice_bound(&args[2])?.unwrap_or(0), vm.slice_bound(&args[3])?.unwrap_or(i64::MAX));
    let length = args.payload::<Deque>()?.len();
    find(vm, args, clamp(start, length)..clamp(stop, length))?.map_or_else(|| Err(absent(vm, args)?), Ok)
}

fn absent(vm: &mut Vm, args: &Args) -> Result<Error> {
    Ok(value_error(format!("{} is not in deque", vm.repr(&args[1])?)))
}

/// The first of the positions whose item equals the argument. A comparison that fails must not change the deque.
fn find(vm: &mut Vm, args: &Args, positions: std::ops::Range<usize>) -> Result<Option<usize>> {
    let deque = args.payload::<Deque>()?;
    let edits = deque.edits.get();
    let found = deque.find(vm, &args[1], positions)?;
    if found.is_none() && deque.edits.get() != edits { Err(mutated()) } else { Ok(found) }
}

fn remove(vm: &mut Vm, args: &Args) -> Result<Value> {
    let deque = args.payload::<Deque>()?;
    let edits = deque.edits.get();
    let found = deque.find(vm, &args[1], 0..usize::MAX)?;
    if deque.edits.get() != edits {
        return Err(index_error(MUTATED));
    }
    let Some(at) = found else { return Err(absent(vm, args)?) };
    deque.edit().remove(at);
    Ok(Value::None)
}

fn insert(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (deque, index) = (args.payload::<Deque>()?, vm.index(&args[1])?);
    let length = deque.len();
    if deque.capacity.get() == Some(length) {
        return Err(index_error("deque already at its maximum size"));
    }
    deque.edit().insert(clamp(index, length), args[2].clone());
    Ok(Value::None)
}

fn rotate(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (deque, steps) = (args.payload::<Deque>()?, args.get(1).map_or(Ok(1), |steps| vm.index(steps))?);
    if let length @ 2.. = deque.len() {
        deque.edit().rotate_right(steps.rem_euclid(length as i64) as usize);
    }
    Ok(Value::None)
}

#[inline(always)]
fn subscript(vm: &mut Vm, args: &Args) -> Result<(Rc<Deque>, usize)> {
    let deque = args.payload::<Deque>()?;
    match args[1] {
        Value::Int(index) if let Some(at) = position(index, deque.len()) => Ok((deque, at)),
        _ => position_of_any(vm, args, &deque).map(|at| (deque, at)),
    }
}

#[inline(never)]
fn position_of_any(vm: &mut Vm, args: &Args, deque: &Deque) -> Result<usize> {
    let wrong = || type_error(format!("sequence index must be integer, not '{}'", args[1].type_name()));
    let index = vm.try_integer(&args[1])?.ok_or_else(wrong)?;
    let index = index
        .as_int()
        .filter(|&index| i32::try_from(index).is_ok())
        .ok_or_else(|| index_error("cannot fit 'int' into an index-sized integer"))?;
    position(index, deque.len()).ok_or_else(|| index_error("deque index out of range"))
}

fn iterate(deque: Rc<Deque>, from: End) -> Iter {
    let (edits, left) = (deque.edits.get(), deque.len());
    Iter::custom((deque, edits, left, matches!(from, End::Front)), |_, (deque, edits, left, goes_forwards)| {
        if deque.edits.get() != *edits && (*goes_forwards || *left > 0) {
            return Err(mutated());
        }
        let Some(after) = left.checked_sub(1) else { return Ok(None) };
        *left = after;
        Ok(deque.get(if *goes_forwards { deque.len() - 1 - after } else { after }))
    })
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result<Value> {
    let (left, Some(right)) = (args.payload::<Deque>()?, args[1].payload::<Deque>()) else {
        return Ok(Value::NotImplemented);
    };
    let is_same = Rc::ptr_eq(&left, &right);
    if matches!(op, CompareOp::Equal | CompareOp::NotEqual) && (is_same || left.len() != right.len()) {
        return Ok((is_same == (op == CompareOp::Equal)).into());
    }
    let (mut left, mut right) = (iterate(left, End::Front), iterate(right, End::Front));
    vm.nested("in comparison", |vm| {
        loop {
            match (vm.next(&mut left)?, vm.next(&mut right)?) {
                (Some(left), Some(right)) if vm.same_or_equal(&left, &right)? => {}
                (Some(_), Some(_)) if op == CompareOp::NotEqual => return Ok(Value::True),
                (Some(left), Some(right)) => return vm.holds(op, &left, &right).map(Value::from),
                (left, right) => return Ok(op.passes(left.is_some(), right.is_some()).into()),
            }
        }
    })
}

fn repr(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (name, capacity) = (&args.instance()?.class().name, args.payload::<Deque>()?.capacity.get());
    let limit = capacity.map(|capacity| format!(", maxlen={capacity}")).unwrap_or_default();
    let items = Value::list(vm.collect(&args[0])?);
    let text = vm.unless_printing(args[0].address(), |vm| vm.repr(&items))?;
    Ok(text.map_or("[...]".into(), |text| format!("{name}({text}{limit})").into()))
}
