//! What a run keeps of the painting, for pictures, replays and grading.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::memory::uncounted;
use crate::tally::Tally;
use crate::trace::Trace;
use crate::world::{Event, Grid, PainterState, Position, Scene, Signal};

#[derive(Default)]
pub(crate) struct Recorder {
    keeps_scene: bool,
    is_on: bool,
    pub scene: RefCell<Option<Scene>>,
    pub trace: Option<RefCell<Trace>>,
    pub tally: Option<RefCell<Tally>>,
    /// Where the signals put each painter. That is what Python Lab draws, even if a program assigns to `x`.
    positions: RefCell<FxHashMap<u32, Position>>,
    /// Whether an `input()` found no line left.
    pub has_outrun_input: Cell<bool>,
    is_printing_signal: Cell<bool>,
    is_printing_prompt: Cell<bool>,
}

impl Recorder {
    /// Under a guard it follows the painters even if it keeps nothing.
    pub fn new(keeps_scene: bool, keeps_trace: bool, keeps_tally: bool, is_guarding: bool) -> Self {
        let is_on = keeps_scene || keeps_trace || keeps_tally || is_guarding;
        let (trace, tally) = (keeps_trace.then(RefCell::default), keeps_tally.then(RefCell::default));
        Self { keeps_scene, is_on, trace, tally, ..Self::default() }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// The trace has a bound of its own, and must not change whether a program fits the memory limit.
    #[inline]
    pub fn add_to_trace(&self, add: impl FnOnce(&mut Trace)) {
        if let Some(trace) = &self.trace {
            uncounted(|| add(&mut trace.borrow_mut()));
        }
    }

    #[inline]
    pub fn add_to_tally(&self, add: impl FnOnce(&mut Tally)) {
        if let Some(tally) = &self.tally {
            add(&mut tally.borrow_mut());
        }
    }

    /// Whether the text that is being written is the prompt of an `input()`.
    pub fn is_printing_prompt(&self) -> bool {
        self.is_printing_prompt.get()
    }

    pub fn as_prompt<T>(&self, print: impl FnOnce() -> T) -> T {
        let before = self.is_printing_prompt.replace(true);
        let result = print();
        self.is_printing_prompt.set(before);
        result
    }

    /// Whether the text that is being written is a real signal, and not something that looks like one.
    pub fn is_printing_signal(&self) -> bool {
        self.is_printing_signal.get()
    }

    #[inline]
    pub fn as_signal<T>(&self, print: impl FnOnce() -> T) -> T {
        let before = self.is_printing_signal.replace(true);
        let result = print();
        self.is_printing_signal.set(before);
        result
    }

    pub fn grid(&self, grid: &Arc<Grid>) {
        match &mut *self.scene.borrow_mut() {
            Some(scene) => scene.replace_grid(Grid::clone(grid)),
            none => *none = self.keeps_scene.then(|| Scene::new(Grid::clone(grid))),
        }
        self.add_to_trace(|trace| trace.grid(grid));
    }

    pub fn signal(&self, signal: &Signal, paint: Option<i64>) {
        self.add_to_tally(|tally| tally.act(signal.event.key()));
        let mut positions = self.positions.borrow_mut();
        if let Event::Initialize(start) = &signal.event {
            positions.insert(signal.painter, start.position);
        }
        let Some(position) = positions.get_mut(&signal.painter) else { return };
        *position = position.after(&signal.event);
        let state = PainterState { position: *position, paint };
        self.scene.borrow_mut().iter_mut().for_each(|scene| scene.apply(signal, state));
        self.add_to_trace(|trace| trace.signal(signal, state));
    }

    pub fn position(&self, painter: u32) -> Option<Position> {
        self.positions.borrow().get(&painter).copied()
    }

    /// `set_paint` sends no signal.
    pub fn paint_changed(&self, painter: u32, paint: Option<i64>) {
        let Some(position) = self.position(painter) else { return };
        let state = PainterState { position, paint };
        self.scene.borrow_mut().iter_mut().for_each(|scene| scene.update(painter, state));
        self.add_to_trace(|trace| trace.painter(painter, state));
    }
}
