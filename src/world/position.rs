//! Where a painter stands and which way it faces.

use std::fmt;

use super::{Direction, Event};

/// It need not lie on the grid: `Painter(-1, 0)` is allowed.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Position {
    pub x: i64,
    pub y: i64,
    pub direction: Direction,
}

impl Position {
    pub fn new(x: i64, y: i64, direction: Direction) -> Self {
        Self { x, y, direction }
    }

    /// One step forward, whatever is there.
    pub fn ahead(self) -> Self {
        let (across, down) = self.direction.offset();
        Self { x: self.x.saturating_add(across), y: self.y.saturating_add(down), ..self }
    }

    /// Where a signal leaves a painter that was here.
    pub fn after(self, event: &Event) -> Self {
        match *event {
            Event::Move(direction) => self.facing(direction).ahead(),
            Event::TurnLeft(direction) => self.facing(direction),
            _ => self,
        }
    }

    pub fn facing(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {}) facing {}", self.x, self.y, self.direction)
    }
}
