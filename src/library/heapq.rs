//! `heapq`. Programs print their heaps, so each item must land where CPython puts it.

use std::rc::Rc;

use crate::interpreter::ops::compare_plainly::plain_order;
use crate::interpreter::ops::sort_plainly::sort_plainly;
use crate::interpreter::prelude::*;
use crate::syntax::ast::CompareOp;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "heapq",
    functions: &[FUNCTIONS],
    lacks: "_heapify_max _heappop_max _heapreplace_max _siftdown _siftdown_max _siftup _siftup_max",
    python: include_str!("heapq.py"),
    defers_python: true,
    ..NativeModule::EMPTY
};

const FUNCTIONS: &[Builtin] = &[
    builtin("_heapq.heapify(heap, /)", |vm, args| heapify::<false>(vm, args.list(0)?).map(|()| Value::None)),
    builtin("_heapq.heappop(heap, /)", pop::<false>),
    builtin("_heapq.heappush(heap, item, /)", |vm, args| {
        let heap = args.list(0)?;
        heap.push(args[1].clone());
        rise::<false>(vm, heap, 0, heap.len() - 1).map(|()| Value::None)
    }),
    builtin("_heapq.heappushpop(heap, item, /)", |vm, args| match args.list(0)?.get(0) {
        Some(top) if vm.less(&top, &args[1])? => replace_top::<false>(vm, args.list(0)?, args[1].clone()),
        _ => Ok(args[1].clone()),
    }),
    builtin("_heapq.heapreplace(heap, item, /)", |vm, args| replace_top::<false>(vm, args.list(0)?, args[1].clone())),
    builtin("_heapify_max(heap, /)", |vm, args| heapify::<true>(vm, args.list(0)?).map(|()| Value::None)),
    builtin("_heappop_max(heap, /)", pop::<true>),
    builtin("_heapreplace_max(heap, item, /)", |vm, args| replace_top::<true>(vm, args.list(0)?, args[1].clone())),
    builtin("def nlargest(n, iterable, key=)", best_of::<false>),
    builtin("def nsmallest(n, iterable, key=)", best_of::<true>),
];

fn empty() -> Error {
    index_error("index out of range")
}

fn pop<const IS_MAX: bool>(vm: &mut Vm, args: &Args) -> Result<Value> {
    let heap = args.list(0)?;
    let last = heap.rearrange().pop().ok_or_else(empty)?;
    if heap.len() == 0 { Ok(last) } else { replace_top::<IS_MAX>(vm, heap, last) }
}

fn heapify<const IS_MAX: bool>(vm: &mut Vm, heap: &Rc<List>) -> Result<()> {
    (0..heap.len() / 2).rev().try_for_each(|top| sink::<IS_MAX>(vm, heap, top))
}

/// After this, both positions are still in the heap. With `IS_MAX`, here and below, the largest item is at the top.
#[inline]
fn is_less<const IS_MAX: bool>(vm: &mut Vm, heap: &List, left: usize, right: usize) -> Result<bool> {
    let (left, right) = if IS_MAX { (right, left) } else { (left, right) };
    let order = heap.items().get(left).zip(heap.items().get(right)).and_then(|(left, right)| plain_order(left, right));
    order.map_or_else(|| is_less_generally(vm, heap, left, right), |order| Ok(order.is_lt()))
}

#[inline(never)]
fn is_less_generally(vm: &mut Vm, heap: &List, left: usize, right: usize) -> Result<bool> {
    let length = heap.len();
    let (left, right) = heap.get(left).zip(heap.get(right)).ok_or_else(empty)?;
    let answer = vm.holds_generally(CompareOp::Less, &left, &right)?;
    Value::discard_all([left, right]);
    if heap.len() == length { Ok(answer) } else { Err(runtime_error("list changed size during iteration")) }
}

fn rise<const IS_MAX: bool>(vm: &mut Vm, heap: &Rc<List>, top: usize, mut at: usize) -> Result<()> {
    while at > top && is_less::<IS_MAX>(vm, heap, at, (at - 1) / 2)? {
        heap.rearrange().swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
    Ok(())
}

/// Takes the item at `top` all the way down, and then up to its place.
fn sink<const IS_MAX: bool>(vm: &mut Vm, heap: &Rc<List>, top: usize) -> Result<()> {
    vm.check_time()?;
    let mut at = if IS_MAX { top } else { sink_plainly(heap, top) };
    while 2 * at + 1 < heap.len() {
        let left = 2 * at + 1;
        let smaller = left + usize::from(left + 1 < heap.len() && !is_less::<IS_MAX>(vm, heap, left, left + 1)?);
        heap.rearrange().swap(at, smaller);
        at = smaller;
    }
    rise::<IS_MAX>(vm, heap, top, at)
}

/// The way down, for as long as that takes no Python code. Returns where the item has got to.
#[inline(always)]
fn sink_plainly(heap: &List, top: usize) -> usize {
    let (items, mut end) = (heap.items(), top);
    while let Some([left, right]) = items.get(2 * end + 1..2 * end + 3)
        && let Some(order) = plain_order(left, right)
    {
        end = 2 * end + 1 + usize::from(order.is_ge());
    }
    drop(items);
    let (items, mut at) = (&mut **heap.rearrange(), end);
    // From the bottom up, these swaps move each item on the path one level higher.
    while at > top {
        items.swap(top, at);
        at = (at - 1) / 2;
    }
    end
}

fn replace_top<const IS_MAX: bool>(vm: &mut Vm, heap: &Rc<List>, item: Value) -> Result<Value> {
    let top = heap.items_for(&item).first_mut().map(|top| std::mem::replace(top, item)).ok_or_else(empty)?;
    sink::<IS_MAX>(vm, heap, 0).map(|()| top)
}

fn best_of<const IS_MAX: bool>(vm: &mut Vm, args: &Args) -> Result<Value> {
    let count = to_size(vm.index(&args[0]).or_else(|error| vm.iterate(&args[1]).and(Err(error)))?);
    let items = if count > 0 { vm.collect(&args[1])? } else { Vec::new() };
    let has_length = args[1].defines(Special::Len)
        || !matches!(args[1].base(), Value::Instance(_) | Value::Iterator(_) | Value::Generator(_));
    first_in_order::<IS_MAX>(vm, items, args.some(2), count, has_length).map(Value::list)
}

/// The smallest items with `IS_MAX`, whose heap has the worst at its top, and otherwise the largest. CPython only sorts what `has_length`.
pub(super) fn first_in_order<const IS_MAX: bool>(
    vm: &mut Vm,
    mut items: Vec<Value>,
    key: Option<&Value>,
    count: usize,
    has_length: bool,
) -> Result<Vec<Value>> {
    if count == 0 || items.is_empty() {
        return Ok(Vec::new());
    } else if count > 1 && count >= items.len() && has_length {
        return vm.sort(&mut items, key, !IS_MAX).map(|()| items);
    }
    vm.reserve_items(items.len() * 2)?;
    let computed = key.map(|key| vm.keys_of(&items, key)).transpose()?;
    let keys = computed.as_ref().map_or(&items, |computed| &computed.0);
    let order = sort_plainly(keys, !IS_MAX, count).map_or_else(|| order_by_heap::<IS_MAX>(vm, keys, count), Ok)?;
    Ok(order.into_iter().map(|at| items[at as usize].clone()).collect())
}

/// CPython's way. Of objects that tie without being equal, it does not always put the earlier first.
fn order_by_heap<const IS_MAX: bool>(vm: &mut Vm, keys: &[Value], count: usize) -> Result<Vec<u32>> {
    if count == 1 {
        let beats = if IS_MAX { CompareOp::Less } else { CompareOp::Greater };
        let better = |best: usize, at| {
            Ok(if vm.step().and_then(|()| vm.holds(beats, &keys[at], &keys[best]))? { at } else { best })
        };
        return (1..keys.len()).try_fold(0, better).map(|best| vec![best as u32]);
    }
    let entry = |at: usize| Value::pair(keys[at].clone(), Value::Int(if IS_MAX { at as i64 } else { -(at as i64) }));
    let position = |entry: &Value| entry.peek_items(|pair| pair[1].as_int().unwrap_or_default().unsigned_abs() as u32);
    let heap = List::new((0..count.min(keys.len())).map(entry).collect());
    heapify::<IS_MAX>(vm, &heap)?;
    for (at, key) in keys.iter().enumerate().skip(count) {
        let top = &keys[position(&heap.items()[0]) as usize];
        let (left, right) = if IS_MAX { (key, top) } else { (top, key) };
        if vm.step().and_then(|()| vm.less(left, right))? {
            replace_top::<IS_MAX>(vm, &heap, entry(at))?;
        }
    }
    let mut entries = heap.items().to_vec();
    vm.sort(&mut entries, None, !IS_MAX).map(|()| entries.iter().map(position).collect())
}
