//! What the painters have been doing, for whoever explains a mistake that shows only later.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::state::Neighborhood;
use crate::english::spelling;
use crate::interpreter::prelude::*;
use crate::world::SignalKey;

/// Tests may ask about any number of names.
const MOST_UNKNOWN_ACTIONS: usize = 10;

/// A limit that is met sooner is the work of some huge value, and not of a loop.
const FEWEST_BUSY_STEPS: i64 = 500;

/// The clue in an error that comes of a painter's `x`, `y` or `paint` being no number.
pub(crate) struct WrongStart {
    pub parameter: &'static str,
    pub value: Value,
}

/// The clue in a limit that stopped a program while it was using a painter.
pub(crate) struct BusyPainter {
    /// Whether any painter had moved lately.
    pub has_moved: bool,
}

/// What a test got that is unlikely to be what its author meant.
pub(crate) enum Surprise {
    UnknownAction { name: String, meant: Option<&'static str> },
    EmptiedBucket { x: i64, y: i64 },
}

#[derive(Default)]
pub(super) struct Activity {
    /// The run's count of steps when a painter was last used, and when one last moved.
    pub last_use: Cell<i64>,
    pub last_move: Cell<i64>,
    /// Counts the validation passes.
    pub pass: Cell<u32>,
    /// By square, the first pass that took paint there since the grid was loaded.
    pub buckets: RefCell<FxHashMap<(i64, i64), u32>>,
    surprises: RefCell<Vec<Surprise>>,
}

impl Activity {
    pub fn took_paint(&self, square: (i64, i64)) {
        self.buckets.borrow_mut().entry(square).or_insert(self.pass.get());
    }

    pub fn found_no_paint(&self, (x, y): (i64, i64)) {
        let mut surprises = self.surprises.borrow_mut();
        if self.buckets.borrow().get(&(x, y)).is_some_and(|&pass| pass < self.pass.get())
            && !surprises.iter().any(|known| matches!(known, Surprise::EmptiedBucket { .. }))
        {
            surprises.push(Surprise::EmptiedBucket { x, y });
        }
    }
}

pub(super) fn wrong_start(parameter: &'static str, value: &Value) -> impl FnOnce(Error) -> Error {
    move |error| match error.is_a(&exception::TYPE_ERROR) {
        true => error.clue(Clue::Library(Rc::new(WrongStart { parameter, value: value.clone() }))),
        false => error,
    }
}

/// For a name that a test has asked a log to count.
pub(super) fn check_action(vm: &mut Vm, action: &Value) {
    let names = SignalKey::NAMES;
    let Some(name) = action.as_str().filter(|name| !names.contains(name)) else { return };
    let shared = Neighborhood::of(vm);
    let mut surprises = shared.activity.surprises.borrow_mut();
    let is_same = |known: &Surprise| matches!(known, Surprise::UnknownAction { name: known, .. } if known == name);
    if surprises.len() < MOST_UNKNOWN_ACTIONS && !surprises.iter().any(is_same) {
        let meant = if name.eq_ignore_ascii_case("scrape_paint") {
            Some("REMOVE_PAINT")
        } else {
            spelling::closest(name, names)
        };
        surprises.push(Surprise::UnknownAction { name: name.to_owned(), meant });
    }
}

pub(crate) fn take_surprises(vm: &mut Vm) -> Vec<Surprise> {
    Neighborhood::of(vm).activity.surprises.take()
}

/// Adds a `BusyPainter` to a limit that has just been met. "Lately" is the second half of the run.
pub(crate) fn note_activity(vm: &mut Vm, error: &mut Error) {
    let (shared, now) = (Neighborhood::of(vm), vm.steps_taken());
    let is_recent = |step: &Cell<i64>| (now / 2 + 1..=now).contains(&step.get());
    let Activity { last_use, last_move, .. } = &shared.activity;
    if matches!((&error.kind, &error.origin.clue), (ErrorKind::Limit(_), Clue::None))
        && is_recent(last_use)
        && now >= FEWEST_BUSY_STEPS
    {
        error.origin.clue = Clue::Library(Rc::new(BusyPainter { has_moved: is_recent(last_move) }));
    }
}
