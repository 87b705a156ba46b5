//! What a run keeps of the painting, for pictures, replays and grading.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::memory::uncounted;
use crate::trace::Trace;
use crate::world::{Event, Grid, PainterState, Position, Scene, Signal};

#[derive(Default)]
pub(crate) struct Recorder {
    keeps_scene: bool,
    is_on: bool,
    pub scene: RefCell<Option<Scene>>,
    pub trace: Option<RefCell<Trace>>,
    /// Where the signals put each painter. That is what Python Lab draws, even if a program assigns to `x`.
    positions: RefCell<FxHashMap<u32, Position>>,
    is_printing_signal: Cell<bool>,
}

impl Recorder {
    /// Under a guard it follows the painters even if it keeps nothing.
    pub fn new(keeps_scene: bool, keeps_trace: bool, is_guarding: bool) -> Self {
        let is_on = keeps_scene || keeps_trace || is_guarding;
        Self { keeps_scene, is_on, trace: keeps_trace.then(RefCell::default), ..Self::default() }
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
