//! Python Lab's tracker, which rebuilds a run's history from signals alone for validation tests to read.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Color, Event, Position, Signal, SignalKey};

#[derive(Debug, Default)]
pub(crate) struct Tracker {
    painters: IndexMap<u32, PainterLog, FxBuildHasher>,
    table: Option<PaintTable>,
}

/// One painter's history.
#[derive(Clone, Debug)]
pub(crate) struct PainterLog {
    pub painter: u32,
    /// Where the signals leave the painter. A program that assigns to `x` or `y` is really somewhere else.
    pub position: Position,
    /// Until a move or a turn, the ending direction is the starting one as it was written.
    pub has_moved_or_turned: bool,
    /// The ending paint count minus the starting one.
    pub paint_change: i64,
    /// Everything after INITIALIZE_PAINTER.
    pub events: Vec<Event>,
    /// In first-seen order.
    pub counts: Vec<(SignalKey, u64)>,
}

/// The log's `final_output`.
#[derive(Clone, Debug)]
pub(crate) struct PaintTable {
    side: usize,
    colors: Vec<Option<Color>>,
}

/// A painter's logged position has left the table, which is an `IndexError` in Python Lab.
#[derive(Debug, Eq, PartialEq)]
pub(crate) struct OffTable;

impl Tracker {
    /// `grid_side` sizes the table that the first painter after a reset brings.
    pub fn track(&mut self, signal: &Signal, grid_side: usize) -> Result<(), OffTable> {
        if let Event::Initialize(start) = &signal.event {
            if !self.is_initialized() {
                self.table = Some(PaintTable { side: grid_side, colors: vec![None; grid_side * grid_side] });
            }
            self.painters.insert(signal.painter, PainterLog::new(signal.painter, start.position));
            return Ok(());
        }
        let (Some(log), Some(table)) = (self.painters.get_mut(&signal.painter), &mut self.table) else {
            return Ok(());
        };
        log.record(&signal.event);
        match signal.event {
            Event::Paint(color) => table.set(log.position, Some(color)),
            Event::RemovePaint => table.set(log.position, None),
            _ => Ok(()),
        }
    }

    /// Whether a painter has been made since the last reset.
    pub fn is_initialized(&self) -> bool {
        !self.painters.is_empty()
    }

    /// In the order they were made.
    pub fn painters(&self) -> impl Iterator<Item = &PainterLog> {
        self.painters.values()
    }

    pub fn table(&self) -> Option<&PaintTable> {
        self.table.as_ref()
    }

    /// Forgets the painters. The table stays until the next painter is made, as it does in Python Lab.
    pub fn reset(&mut self) {
        self.painters.clear();
    }
}

impl PainterLog {
    fn new(painter: u32, position: Position) -> Self {
        Self { painter, position, has_moved_or_turned: false, paint_change: 0, events: Vec::new(), counts: Vec::new() }
    }

    fn record(&mut self, event: &Event) {
        self.position = self.position.after(event);
        match *event {
            Event::Paint(_) => self.paint_change -= 1,
            Event::TakePaint => self.paint_change += 1,
            _ => {}
        }
        self.has_moved_or_turned |= matches!(event, Event::Move(_) | Event::TurnLeft(_));
        self.events.push(event.clone());
        let key = event.key();
        match self.counts.iter_mut().find(|(counted, _)| *counted == key) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((key, 1)),
        }
    }
}

impl PaintTable {
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Color>]> {
        self.colors.chunks(self.side.max(1))
    }

    /// The table is a Python list of lists, so a negative index counts from the end.
    fn set(&mut self, at: Position, color: Option<Color>) -> Result<(), OffTable> {
        let side = self.side as i64;
        let index = |at: i64| (-side..side).contains(&at).then(|| at.rem_euclid(side) as usize).ok_or(OffTable);
        self.colors[index(at.y)? * self.side + index(at.x)?] = color;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Direction::{East, North};
    use crate::world::Sensor;

    fn red() -> Color {
        Color::parse("red").unwrap()
    }

    fn tracked(x: i64, events: &[Event]) -> Tracker {
        let mut tracker = Tracker::default();
        tracker.track(&Signal::initialize(1, Position::new(x, 0, East)), 2).unwrap();
        for event in events {
            tracker.track(&Signal { painter: 1, event: event.clone() }, 2).unwrap();
        }
        tracker
    }

    fn top_row(tracker: &Tracker) -> &[Option<Color>] {
        tracker.table().unwrap().rows().next().unwrap()
    }

    #[test]
    fn signals_rebuild_position_paint_and_counts() {
        let asks = Event::Sense(Sensor::CanMove, true);
        let tracker = tracked(0, &[asks.clone(), Event::Move(East), Event::Paint(red()), Event::TurnLeft(North), asks]);
        let log = tracker.painters().next().unwrap();
        assert_eq!((log.position, log.paint_change, log.events.len()), (Position::new(1, 0, North), -1, 5));
        let counts: Vec<_> = log.counts.iter().map(|(key, count)| (key.name(), *count)).collect();
        assert_eq!(counts, [("CAN_MOVE", 2), ("MOVE", 1), ("PAINT", 1), ("TURN_LEFT", 1)]);
        assert_eq!(top_row(&tracker), [None, Some(red())]);
    }

    #[test]
    fn a_reset_keeps_the_table_until_the_next_painter() {
        let mut tracker = tracked(0, &[Event::Paint(red())]);
        tracker.reset();
        tracker.track(&Signal { painter: 1, event: Event::RemovePaint }, 2).unwrap();
        assert_eq!(top_row(&tracker), [Some(red()), None]);
        tracker.track(&Signal::initialize(2, Position::new(0, 0, East)), 2).unwrap();
        assert_eq!(top_row(&tracker), [None, None]);
    }

    #[test]
    fn the_table_is_indexed_like_a_python_list() {
        assert_eq!(top_row(&tracked(-1, &[Event::Paint(red())])), [None, Some(red())]);
        assert_eq!(tracked(2, &[]).track(&Signal { painter: 1, event: Event::RemovePaint }, 2), Err(OffTable));
    }
}
