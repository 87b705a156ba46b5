//! What a painter may do on a grid. The painter's own position and paint belong to the caller.

use super::{Color, Fault, Grid, Obstacle, Position, Square};

/// How an action that raised nothing ended.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Effect {
    Done,
    Soft(SoftMessage),
}

/// A line that is printed in place of an action. The program goes on.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum SoftMessage {
    OutOfPaint,
    NothingToScrape,
    NothingToTake,
    NegativePaint,
}

impl SoftMessage {
    pub const ALL: [Self; 4] = [Self::OutOfPaint, Self::NothingToScrape, Self::NothingToTake, Self::NegativePaint];

    /// Python Lab's words, without the newline.
    pub fn text(self) -> &'static str {
        match self {
            Self::OutOfPaint => "There is no more paint in the painter's bucket.",
            Self::NothingToScrape => "There's no paint to remove here.",
            Self::NothingToTake => "There is no paint to collect here.",
            Self::NegativePaint => "Paint amount must not be a negative number.",
        }
    }
}

impl Grid {
    /// Whether a painter can stand on (x, y). This is Python's `valid_location`.
    pub fn is_passable(&self, x: i64, y: i64) -> bool {
        self.get(x, y).is_some_and(Square::is_passable)
    }

    pub fn can_move(&self, from: Position) -> bool {
        let to = from.ahead();
        self.is_passable(to.x, to.y)
    }

    /// Where `move()` takes a painter.
    pub fn step(&self, from: Position) -> Result<Position, Fault> {
        let to = from.ahead();
        if self.is_passable(to.x, to.y) {
            Ok(to)
        } else if self.get(from.x, from.y).is_none() {
            Err(Fault::BlockedOffGrid { painter: from })
        } else {
            Err(Fault::Blocked { painter: from, obstacle: self.obstacle(to) })
        }
    }

    /// The square that a painter stands on.
    pub fn own_square(&self, painter: Position) -> Result<&Square, Fault> {
        self.get(painter.x, painter.y)
            .filter(|square| square.is_passable())
            .ok_or_else(|| Fault::NoSquare { painter, obstacle: self.obstacle(painter) })
    }

    /// Python Lab looks at [`Grid::own_square`] before it looks at the colour, so a caller that parses one must too.
    pub fn paint(&mut self, painter: Position, color: Color) -> Result<(), Fault> {
        let square = self.own_square_mut(painter)?;
        if square.has_bucket() {
            return Err(Fault::OnBucket { painter, units: square.bucket });
        }
        square.color = Some(color);
        Ok(())
    }

    /// REMOVE_PAINT is sent after either outcome.
    pub fn scrape(&mut self, painter: Position) -> Result<Effect, Fault> {
        Ok(match self.own_square_mut(painter)?.color.take() {
            Some(_) => Effect::Done,
            None => Effect::Soft(SoftMessage::NothingToScrape),
        })
    }

    pub fn take_paint(&mut self, painter: Position) -> Result<Effect, Fault> {
        let square = self.own_square_mut(painter)?;
        if !square.has_bucket() {
            return Ok(Effect::Soft(SoftMessage::NothingToTake));
        }
        square.bucket -= 1;
        Ok(Effect::Done)
    }

    fn own_square_mut(&mut self, painter: Position) -> Result<&mut Square, Fault> {
        self.own_square(painter)?;
        self.get_mut(painter.x, painter.y).ok_or(Fault::NoSquare { painter, obstacle: Obstacle::Edge })
    }

    fn obstacle(&self, at: Position) -> Obstacle {
        self.get(at.x, at.y).map_or(Obstacle::Edge, |square| Obstacle::Scenery(square.scenery()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Direction::{East, North, South};
    use crate::world::ExceptionKey;

    const CORNER: Position = Position { x: 0, y: 0, direction: East };

    fn grid() -> Grid {
        Grid::parse("1 C\n. #").unwrap()
    }

    #[test]
    fn a_blocked_move_says_what_is_in_the_way() {
        let message = |direction| grid().step(CORNER.facing(direction)).unwrap_err().to_string();
        assert_eq!(message(East), "The painter at (0, 0) facing east cannot move: there is a cone at (1, 0).");
        assert_eq!(
            message(North),
            "The painter at (0, 0) facing north cannot move: the edge of the grid is in the way."
        );
        assert_eq!(grid().step(CORNER.facing(South)), Ok(Position::new(0, 1, South)));
    }

    #[test]
    fn a_painter_off_the_grid_can_step_onto_it_but_has_no_square() {
        let outside = Position::new(-1, 0, East);
        assert_eq!(grid().step(outside), Ok(CORNER));
        assert_eq!(grid().scrape(outside).unwrap_err().key(), ExceptionKey::GetSquareFailed);
        assert!(!grid().can_move(Position::new(i64::MAX, 0, East)));
    }

    #[test]
    fn a_bucket_square_takes_paint_once_it_is_empty() {
        let (mut grid, red) = (grid(), Color::parse("red").unwrap());
        assert_eq!(grid.paint(CORNER, red).unwrap_err().key(), ExceptionKey::InvalidPaintLocation);
        assert_eq!(grid.take_paint(CORNER), Ok(Effect::Done));
        assert_eq!(grid.take_paint(CORNER), Ok(Effect::Soft(SoftMessage::NothingToTake)));
        assert_eq!(grid.paint(CORNER, red), Ok(()));
        assert_eq!(grid.scrape(CORNER), Ok(Effect::Done));
        assert_eq!(grid.scrape(CORNER), Ok(Effect::Soft(SoftMessage::NothingToScrape)));
    }
}
