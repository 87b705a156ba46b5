//! The state that we draw and grade, built by applying real signals to a starting grid.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Event, Grid, Position, Signal};

/// What is true of a painter at one moment. Signals cannot tell, since `p.x = 3` and `set_paint` send none.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct PainterState {
    pub position: Position,
    /// `None` if the paint never runs out.
    pub paint: Option<i64>,
}

/// A painter in a scene.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Figure {
    pub number: u32,
    pub start: Position,
    pub state: PainterState,
    pub is_visible: bool,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Scene {
    grid: Grid,
    painters: IndexMap<u32, Figure, FxBuildHasher>,
    shows_buckets: bool,
}

impl Scene {
    pub fn new(grid: Grid) -> Self {
        Self { grid, painters: IndexMap::default(), shows_buckets: true }
    }

    /// `state` is the painter's after the action.
    pub fn apply(&mut self, signal: &Signal, state: PainterState) {
        let number = signal.painter;
        let figure =
            self.painters.entry(number).or_insert(Figure { number, start: state.position, state, is_visible: true });
        figure.state = state;
        match (&signal.event, self.grid.get_mut(state.position.x, state.position.y)) {
            (Event::Paint(color), Some(square)) => square.color = Some(*color),
            (Event::RemovePaint, Some(square)) => square.color = None,
            (Event::TakePaint, Some(square)) => square.bucket = square.bucket.saturating_sub(1),
            (Event::Initialize(_) | Event::ShowPainter, _) => figure.is_visible = true,
            (Event::HidePainter, _) => figure.is_visible = false,
            (Event::HideBuckets, _) => self.shows_buckets = false,
            (Event::ShowBuckets, _) => self.shows_buckets = true,
            _ => {}
        }
    }

    /// Notes a change that sends no signal, such as `set_paint`.
    pub fn update(&mut self, painter: u32, state: PainterState) {
        if let Some(figure) = self.painters.get_mut(&painter) {
            figure.state = state;
        }
    }

    /// The painters stay where they are.
    pub fn replace_grid(&mut self, grid: Grid) {
        self.grid = grid;
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// In the order they were made, hidden ones too.
    pub fn painters(&self) -> impl ExactSizeIterator<Item = &Figure> {
        self.painters.values()
    }

    pub fn shows_buckets(&self) -> bool {
        self.shows_buckets
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::world::{Color, Direction, Effect, Tracker};

    #[test]
    fn actions_land_where_the_painter_really_is() {
        let mut scene = Scene::new(Grid::parse("2 .\n. .").unwrap());
        let at = |x, y| PainterState { position: Position::new(x, y, Direction::East), paint: Some(1) };
        scene.apply(&Signal::initialize(1, at(0, 0).position), at(0, 0));
        scene.apply(&Signal { painter: 1, event: Event::TakePaint }, at(0, 0));
        scene.apply(&Signal { painter: 1, event: Event::Paint(Color::parse("red").unwrap()) }, at(1, 1));
        scene.apply(&Signal { painter: 1, event: Event::HidePainter }, at(1, 1));
        assert_eq!(scene.grid().printout(), "1,0\n0,red\n");
        assert!(scene.painters().eq([&Figure {
            number: 1,
            start: at(0, 0).position,
            state: at(1, 1),
            is_visible: false
        }]));
    }

    /// Does one of five actions by the rules, and gives the event that it sends, if any.
    fn act(grid: &mut Grid, painter: &mut Position, action: u8) -> Option<Event> {
        match action % 5 {
            0 => *painter = grid.step(*painter).ok()?,
            1 => painter.direction = painter.direction.left(),
            2 => return grid.scrape(*painter).ok().map(|_| Event::RemovePaint),
            3 => return (grid.take_paint(*painter) == Ok(Effect::Done)).then_some(Event::TakePaint),
            _ => {
                let color = Color::from_rgb([action; 3]);
                return grid.paint(*painter, color).ok().map(|()| Event::Paint(color));
            }
        }
        Some(if action.is_multiple_of(5) { Event::Move(painter.direction) } else { Event::TurnLeft(painter.direction) })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn signals_rebuild_the_world(actions in prop::collection::vec(any::<u8>(), 0..200)) {
            let mut grid = Grid::parse("2 . 1\n. # .\n3 . C").unwrap();
            let (mut scene, mut tracker) = (Scene::new(grid.clone()), Tracker::default());
            let mut position = Position::new(0, 0, Direction::East);
            tracker.track(&Signal::initialize(1, position), grid.side()).unwrap();
            for action in actions {
                let Some(event) = act(&mut grid, &mut position, action) else { continue };
                let signal = Signal { painter: 1, event };
                scene.apply(&signal, PainterState { position, paint: None });
                tracker.track(&signal, grid.side()).unwrap();
            }
            prop_assert_eq!(scene.grid(), &grid);
            prop_assert_eq!(tracker.painters().next().unwrap().position, position);
            let logged = tracker.table().unwrap().rows().flatten();
            prop_assert!(logged.eq(grid.squares().map(|(_, _, square)| &square.color)));
        }
    }
}
