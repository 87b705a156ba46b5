//! Proves that a `while` loop can never end, by finding all that it can reach in the same state at two turns.
//!
//! It errs one way only. State that cannot be shown, or anything learnt from outside, means that nothing is proved.

use std::any::{Any, TypeId};
use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::interpreter::Limit;
use crate::interpreter::prelude::*;
use crate::memory::uncounted;

/// A loop is first looked at after this many steps, and then whenever its steps have doubled.
const FIRST_LOOK: i64 = 1 << 14;
/// The longest round of turns that is found. A painter that spins takes four.
const LONGEST_ROUND: u32 = 128;
/// A glance at this much of the state is enough to pass over most loops that get somewhere.
const GLANCE: usize = 96;
/// The most state that is ever compared.
const LARGEST_STATE: i64 = 1 << 16;

/// The watch on one run of one loop.
#[derive(Default)]
pub(super) struct Repetition {
    steps_before: i64,
    /// The count of steps at which the next search starts, or 0 before the first `look`.
    due: i64,
    round: Option<Box<Round>>,
}

/// The search for a turn that starts as an earlier one did.
struct Round {
    start: State,
    turns_left: u32,
    /// The words that may still be compared, so that watching costs a small part of running.
    effort_left: usize,
}

impl Repetition {
    /// The turns between looks while no search is on.
    pub const REST: u32 = 64;

    /// Fails if the loop has been here before, and otherwise gives the turns until the next look.
    #[cold]
    #[inline(never)]
    pub fn look(&mut self, vm: &Vm, frame: &[Value], globals: Option<&Globals>) -> Result<u32> {
        let steps = vm.steps_taken();
        if self.due == 0 {
            // Only a loop that has taken most of the run's steps is searched, so there are few searches in all.
            (self.steps_before, self.due) = (steps, steps.saturating_mul(2).saturating_add(FIRST_LOOK));
        }
        // With no limit on steps, someone wants the loop to go on.
        let Some(globals) = globals.filter(|_| steps >= self.due && vm.limits().steps.is_some()) else {
            return Ok(Self::REST);
        };
        if uncounted(|| self.compare(vm, frame, globals)) {
            let mut error = Error::limit(Limit::Steps);
            error.origin.is_repeating = true;
            return Err(error);
        }
        Ok(if self.round.is_some() { 1 } else { Self::REST })
    }

    fn compare(&mut self, vm: &Vm, frame: &[Value], globals: &Globals) -> bool {
        let steps = vm.steps_taken();
        let most = ((steps - self.steps_before) / 4).min(LARGEST_STATE) as usize;
        let start = |size| {
            let start = State::of(vm, frame, globals, size);
            let effort_left = if start.is_whole || size == GLANCE { 8 * most } else { most };
            Box::new(Round { start, turns_left: LONGEST_ROUND, effort_left })
        };
        let Some(mut round) = self.round.take() else {
            self.round = Some(start(GLANCE));
            return false;
        };
        let (is_same, effort) = round.start.compare(vm, frame, globals);
        (round.turns_left, round.effort_left) = (round.turns_left - 1, round.effort_left.saturating_sub(effort));
        self.round = match is_same {
            true if round.start.is_whole => return true,
            // It looks further by stages, since a copy of the largest state takes megabytes.
            true if round.start.words.len() >= GLANCE => {
                let size = (8 * round.start.words.len()).min(most);
                Some(start(size)).filter(|next| next.start.is_whole || (next.start.words.len() == size && size < most))
            }
            _ => Some(round).filter(|round| round.turns_left > 0 && round.effort_left > 0),
        };
        if self.round.is_none() {
            self.due = steps.saturating_mul(2);
        }
        false
    }
}

impl Drop for Repetition {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(round) = self.round.take() {
            uncounted(|| drop(round));
        }
    }
}

/// Everything that a loop can reach, nearest first, or the start of that.
struct State {
    words: Vec<Word>,
    is_whole: bool,
}

/// None of these keeps an object alive, which could put off a generator's `finally`.
#[derive(PartialEq)]
enum Word {
    Number(u64),
    Text(Box<[u8]>),
    Kind(std::mem::Discriminant<Value>),
    /// An object, numbered as they are met, so that a new one can take the place of its like.
    Object(usize, TypeId),
}

impl State {
    fn of(vm: &Vm, frame: &[Value], globals: &Globals, most: usize) -> Self {
        let mut words = Vec::new();
        let (is_whole, _) = walk(vm, frame, globals, &mut |word| {
            let has_room = words.len() < most;
            words.extend(has_room.then_some(word));
            has_room
        });
        Self { words, is_whole }
    }

    /// Whether things stand like this now, and how many words it took to tell.
    fn compare(&self, vm: &Vm, frame: &[Value], globals: &Globals) -> (bool, usize) {
        let mut same = 0;
        let (is_whole, effort) = walk(vm, frame, globals, &mut |word| {
            let is_same = self.words.get(same) == Some(&word);
            same += usize::from(is_same);
            is_same
        });
        (same == self.words.len() && is_whole == self.is_whole, effort)
    }
}

/// Hands the state to `take` until that declines. Returns whether it took all that there is, and the effort.
fn walk(vm: &Vm, frame: &[Value], globals: &Globals, take: &mut dyn FnMut(Word) -> bool) -> (bool, usize) {
    let mut walk = Walk { take, is_stopped: false, effort: 0, numbers: FxHashMap::default(), waiting: VecDeque::new() };
    frame.visit(&mut walk);
    walk.globals(globals);
    walk.surroundings(vm);
    while let Some(holder) = walk.waiting.pop_front().filter(|_| !walk.is_stopped) {
        (*holder).visit(&mut walk);
        let object: &dyn Any = &*holder;
        if let Some(function) = object.downcast_ref::<Function>() {
            walk.globals(&function.code.globals);
        } else if object.is::<Generator>() {
            // The globals that its code can change are not shown.
            walk.hidden();
        }
    }
    (!walk.is_stopped, walk.effort)
}

struct Walk<'a> {
    take: &'a mut dyn FnMut(Word) -> bool,
    is_stopped: bool,
    effort: usize,
    /// By address.
    numbers: FxHashMap<usize, usize>,
    waiting: VecDeque<Rc<dyn Holder>>,
}

impl Walk<'_> {
    fn add(&mut self, word: impl FnOnce() -> Word) {
        self.effort += 1;
        self.is_stopped = self.is_stopped || !(self.take)(word());
    }

    /// What code can reach without a name for it.
    fn surroundings(&mut self, vm: &Vm) {
        (vm.unseen_changes, vm.recursion_limit()).visit(self);
        vm.streams.saved().visit(self);
        vm.implicit_receiver.visit(self);
        vm.patches.visit(self);
        vm.native_classes.values().filter(|class| class.native.open).for_each(|class| class.visit(self));
    }

    fn globals(&mut self, globals: &Globals) {
        self.shared(match globals {
            Globals::Module(module) => module.clone(),
            Globals::Dict(dict) => dict.clone(),
        });
    }
}

impl Visitor for Walk<'_> {
    fn shared(&mut self, holder: Rc<dyn Holder>) {
        let (count, kind) = (self.numbers.len(), <dyn Any>::type_id(&*holder));
        let number = *self.numbers.entry(Rc::as_ptr(&holder).addr()).or_insert(count);
        self.add(|| Word::Object(number, kind));
        match number == count {
            // A variable's value is what a glance is for.
            true if kind == TypeId::of::<Variable>() => (*holder).visit(self),
            true => self.waiting.push_back(holder),
            false => {}
        }
    }

    fn leaf(&mut self, value: &Value) {
        const LONGEST_TEXT: usize = 4096;
        self.add(|| Word::Kind(std::mem::discriminant(value)));
        match value {
            Value::Int(int) => self.number(*int as u64),
            Value::Float(float) => self.number(float.get().to_bits()),
            Value::Builtin(_) => self.number(value.address() as u64),
            Value::Str(text) if text.as_str().len() <= LONGEST_TEXT => self.add(|| Word::Text(text.as_bytes().into())),
            Value::Bytes(bytes) if bytes.len() <= LONGEST_TEXT => self.add(|| Word::Text(bytes[..].into())),
            Value::BigInt(big) if big.bits() <= LONGEST_TEXT as u64 => {
                self.add(|| Word::Text(big.to_signed_bytes_le().into()))
            }
            Value::Range(range) => [range.start, range.stop, range.step].visit(self),
            Value::Unset | Value::None | Value::False | Value::True | Value::NotImplemented | Value::Ellipsis => {}
            _ => self.hidden(),
        }
    }

    fn number(&mut self, number: u64) {
        self.add(|| Word::Number(number));
    }

    fn wants_items(&mut self, count: usize) -> bool {
        self.number(count as u64);
        self.is_stopped |= count > LARGEST_STATE as usize;
        !self.is_stopped
    }

    fn hidden(&mut self) {
        self.is_stopped = true;
    }
}
