//! The package's state for one run, and the sending of signals.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::attributes::Attributes;
use super::clues::Activity;
use super::exception::fault;
use super::lines::Lines;
use super::tracker::History;
use crate::interpreter::prelude::*;
use crate::recorder::Recorder;
use crate::source::Diagnostic;
use crate::world::{Color, Direction, Event, Grid, Position, Sensor, Signal};

#[derive(Default)]
pub(super) struct Neighborhood {
    pub(super) recorder: Rc<Recorder>,
    pub(super) grid: RefCell<Option<Rc<RefCell<Grid>>>>,
    /// The Python object for `grid`, once it has been asked for.
    pub(super) grid_object: RefCell<Option<Value>>,
    pub(super) is_validating: Cell<bool>,
    pub(super) generation: Cell<i64>,
    /// With the generation that it was made in.
    pub(super) implicit_painter: RefCell<Option<(Value, i64)>>,
    pub(super) world_object: OnceCell<Value>,
    pub(super) tracker_object: OnceCell<Value>,
    pub(super) history: RefCell<History>,
    pub(super) attributes: Attributes,
    pub(super) activity: Activity,
    /// The last colours that were parsed. Programs use a few, again and again.
    colors: RefCell<Vec<(Rc<Str>, Color)>>,
    lines: Lines,
}

impl Neighborhood {
    #[inline(always)]
    pub(super) fn of(vm: &mut Vm) -> Rc<Self> {
        vm.state_or(|host| Self { recorder: host.recorder(), ..Self::default() })
    }

    /// What `World`'s grid setters do once they have a grid, or none.
    pub(super) fn set_grid(&self, vm: &mut Vm, grid: Option<Arc<Grid>>) -> Result<()> {
        if let Some(grid) = &grid {
            vm.reserve(grid.side().pow(2) * size_of::<crate::world::Square>())?;
            self.recorder.grid(grid);
        }
        self.grid.replace(grid.map(|grid| Rc::new(RefCell::new(Arc::unwrap_or_clone(grid)))));
        vm.unseen_changes += 1;
        self.grid_object.take();
        self.activity.buckets.take();
        self.generation.set(self.generation.get() + 1);
        Ok(())
    }

    /// `method` is what Python Lab's painter would have asked of a grid that has been removed.
    #[inline]
    pub(super) fn with_grid<T>(&self, method: &str, read: impl FnOnce(&mut Grid) -> T) -> Result<T> {
        match &*self.grid.borrow() {
            Some(grid) => Ok(read(&mut grid.borrow_mut())),
            None => Err(attribute_error(format!("'NoneType' object has no attribute '{method}'"))
                .help("The world's grid has been removed.")),
        }
    }

    pub(super) fn color(&self, vm: &mut Vm, text: &Rc<Str>) -> Option<Color> {
        const REMEMBERED: usize = 8;
        let mut colors = self.colors.borrow_mut();
        if let Some((_, color)) = colors.iter().find(|(known, _)| Rc::ptr_eq(known, text)) {
            return Some(*color);
        }
        let color = Color::parse(text)?;
        if let Some((problem, help)) = color.python_lab_warning() {
            vm.host.warn(Diagnostic::warning(problem).help(help));
        }
        colors.truncate(REMEMBERED - 1);
        colors.insert(0, (text.clone(), color));
        Some(color)
    }

    /// Whether signals are only printed.
    #[inline(always)]
    fn keeps_nothing(&self) -> bool {
        !self.is_validating.get() && !self.recorder.is_on()
    }

    #[inline(always)]
    pub(super) fn sense(&self, vm: &mut Vm, painter: &Value, sensor: Sensor, answer: bool) -> Result<()> {
        if self.keeps_nothing() {
            return self.attributes.id.require(vm, painter);
        }
        self.send(vm, painter, Event::Sense(sensor, answer))
    }

    pub(super) fn send(&self, vm: &mut Vm, painter: &Value, event: Event) -> Result<()> {
        let id = self.attributes.id.get(vm, painter)?;
        if !self.keeps_nothing() {
            self.keep(vm, painter, &Signal { painter: painter_number(&id).unwrap_or(0), event: event.clone() })?;
            if self.is_validating.get() || !event.is_action() {
                return Ok(());
            }
        }
        let line = self.lines.line(vm, id, event)?;
        self.recorder.as_signal(|| vm.print(&line))
    }

    #[inline(never)]
    fn keep(&self, vm: &mut Vm, painter: &Value, signal: &Signal) -> Result<()> {
        if let Event::Move(direction) = signal.event
            && vm.host.is_guarding()
        {
            self.require_free_way(vm, signal.painter, direction)?;
        }
        if self.recorder.is_on() {
            self.recorder.signal(signal, self.attributes.paint_left(vm, painter));
        }
        if !self.is_validating.get() {
            return Ok(());
        }
        let side = self.with_grid("get_size", |grid| grid.side()).unwrap_or(0);
        self.history.borrow_mut().track(signal, side)
    }

    /// Python Lab tests a move against `x` and `y`, which a program can change, but draws it from where the painter
    /// really stands. That must be no way to earn marks through a wall.
    fn require_free_way(&self, vm: &mut Vm, painter: u32, direction: Direction) -> Result<()> {
        let Some(position) = self.recorder.position(painter) else { return Ok(()) };
        let step = self.with_grid("valid_location", |grid| grid.step(Position { direction, ..position }))?;
        step.map(drop).map_err(|mistake| {
            fault(vm, mistake, self.grid.borrow().clone())
                .help("Changing `x` or `y` does not move a painter. Walk there with `move()`.")
        })
    }
}

/// The `N` of `painter-N`. A program may have given its painter any other id.
#[inline]
pub(super) fn painter_number(id: &Value) -> Option<u32> {
    id.as_str()?.strip_prefix("painter-").filter(|digits| !digits.starts_with(['0', '+']))?.parse().ok()
}
