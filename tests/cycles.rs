//! A program's memory follows what it can still reach, whatever kind of value closes a cycle.

use paintscript::{Ending, Limits, Outcome, Program};

const PRELUDE: &str = "from collections import Counter, defaultdict, deque, namedtuple
from functools import cache, cmp_to_key, partial
Pair = namedtuple('Pair', 'left right')
class Box:
  def __init__(self, x=None): self.x = x
  def __getitem__(self, at): return at
  def method(self): pass
class Items(list): pass
def hold(x):
  yield x
def guard(x):
  try: yield x
  finally: assert x.x
def receive(x):
  sent = yield
  yield
def started(generator):
  next(generator)
  return generator
def give(x):
  yield
  return x
def ended(items):
  list(items)
  return items
def caught(x):
  try: x.nothing
  except AttributeError as error: return error
def names_itself(x):
  def inner(): return inner, x
def named_later(x):
  def inner(): nonlocal x; x = inner, x
  return inner
def keeps_itself(x):
  x = x, (yield)
  yield
  x = lambda: x
def local_class(x):
  class Local(Box):
    kept = x
    def method(self): return super().method()
  return Local()
";

/// Each of 200 turns makes 100 kB, which is several times what the run may hold.
fn run_turns(turn: &str) -> Outcome {
    let mut limits = Limits::default();
    limits.memory = Some(4 << 20);
    let source =
        format!("{PRELUDE}kept = []\nfor n in range(200):\n  box = Box()\n  box.ballast = 'x' * 100000\n  {turn}\n");
    Program::new(&source).limits(limits).run()
}

#[test]
fn a_cycle_through_any_kind_of_value_is_freed() {
    for link in [
        "box",
        "[box]",
        "(box,)",
        "{box: 1}",
        "{1: box}.items()",
        "{box}",
        "frozenset([box])",
        "Items([box])",
        "Pair(box, 1)",
        "Counter([box])",
        "defaultdict(box.method)",
        "deque([box])",
        "iter(deque([box]))",
        "lambda x=box: x",
        "(lambda x: lambda: x)(box)",
        "box.method",
        "super(Box, box)",
        "property(box.method)",
        "local_class(box)",
        "iter(box)",
        "iter({box})",
        "iter(box.method, 1)",
        "reversed({box: 1})",
        "enumerate(zip([box], 'a', 'b'))",
        "map(box.method, filter(box.method, []))",
        "(x for x in [box])",
        "hold(box)",
        "started(hold(box))",
        "started(guard(box))",
        "ValueError(box)",
        "caught(box)",
        "slice(box)",
        "ended(map(str, give(box)))",
        "list[box]",
        "partial(print, end=box)",
        "cache(box.method)",
        "cmp_to_key(max)(box)",
        "[box]; id(box.x)",
        "box; vars(box)",
    ] {
        let outcome = run_turns(&format!("box.x = {link}"));
        assert_eq!((outcome.ending, outcome.stderr.as_str()), (Ending::Finished, ""), "{link}");
    }
}

#[test]
fn a_cycle_is_freed_whichever_change_closes_it() {
    for change in [
        "items.append((1, items))",
        "items.insert(0, items)",
        "names_itself(box)",
        "named_later(box)()",
        "own = started(keeps_itself(box)); own.send(own)",
        "items[1] = items",
        "items[1:] = [items]",
        "items += [items]",
        "import heapq; heapq.heapreplace(table['heap'], (0, table))",
        "table['heap'] = table",
        "table[1] = (table,)",
        "table.setdefault(1, table)",
        "table.update(a=table)",
        "empty = {}; empty.update({0: box.ballast, 1: empty})",
        "table = dict(table); table[1] = table.values()",
        "keys = {box.ballast}; keys.add(iter(keys))",
        "keys = {box.ballast}; keys |= {iter(keys)}",
        "keys = {box.ballast}; id(keys); keys.update([iter(keys)])",
        "walk = started(receive(box)); walk.send(walk)",
    ] {
        let outcome =
            run_turns(&format!("items = [box.ballast, 0]; table = {{'heap': [0], 0: box.ballast}}; {change}"));
        assert_eq!((outcome.ending, outcome.stderr.as_str()), (Ending::Finished, ""), "{change}");
    }
}

#[test]
fn new_cycles_do_not_wait_for_a_large_heap_to_double() {
    let source = "kept, waiting, most = 'x' * 20_000_000, 0, 0
def counted():
  global waiting
  waiting += 1
  try: yield
  finally: waiting -= 1
for _ in range(2000):
  ring = ['x' * 10_000, counted()]
  ring.append(ring)
  next(ring[1])
  most = max(most, waiting)
print(most)";
    let most: u32 = Program::new(source).run().stdout.trim().parse().unwrap();
    assert!(most < 200, "{most} cycles of 10 kB waited");
}

#[test]
fn small_values_count_for_the_memory_that_they_keep_from_other_use() {
    let ending = |kept: &str| {
        let mut limits = Limits::default();
        limits.memory = Some(8 << 20);
        let fill = "texts = ['x' * size for _ in range(5_000_000 // (size + 110))]";
        let source = format!("kept = []\nfor size in range(24, 257, 8):\n  {fill}\n  kept += {kept}\n  del texts\n");
        Program::new(&source).limits(limits).run().ending
    };
    assert_eq!(ending("texts[:50]"), Ending::Finished);
    assert_eq!(ending("texts[::100]"), Ending::Limit);
}

#[test]
fn cycles_that_are_kept_meet_the_limit() {
    assert_eq!(run_turns("box.x = box; kept.append(box)").ending, Ending::Limit);
}

#[test]
fn every_run_collects_at_the_same_points() {
    let turn = "local_class(box); print(len(Box.__subclasses__()))";
    let printed = run_turns(turn).stdout;
    let alive: Vec<u32> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert!(!alive.is_sorted(), "nothing was collected: {alive:?}");
    assert_eq!(run_turns(turn).stdout, printed);
}
