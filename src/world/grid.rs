//! A square board of squares. (0, 0) is the north-west corner.

use super::{GridError, Square};

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Grid {
    side: usize,
    /// Row after row.
    squares: Vec<Square>,
}

impl Grid {
    pub const MAX_SIDE: usize = 2000;
    /// From this side on, a painter made without a paint count never runs out.
    pub const LARGE_SIDE: usize = 20;

    /// A grid with nothing on it.
    pub fn open(side: usize) -> Result<Self, GridError> {
        Self::check_side(side)?;
        Ok(Self { side, squares: vec![Square::OPEN; side * side] })
    }

    /// Builds a grid from what `square_at(x, y)` gives, row by row.
    pub fn build(
        side: usize,
        mut square_at: impl FnMut(usize, usize) -> Result<Square, GridError>,
    ) -> Result<Self, GridError> {
        Self::check_side(side)?;
        let mut squares = Vec::with_capacity(side * side);
        for y in 0..side {
            for x in 0..side {
                squares.push(square_at(x, y)?);
            }
        }
        Ok(Self { side, squares })
    }

    fn check_side(side: usize) -> Result<(), GridError> {
        match side {
            0 => Err(GridError::Empty),
            1..=Self::MAX_SIDE => Ok(()),
            _ => Err(GridError::TooLarge),
        }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// `None` off the grid.
    #[inline]
    pub fn get(&self, x: i64, y: i64) -> Option<&Square> {
        self.index(x, y).map(|index| &self.squares[index])
    }

    pub(super) fn get_mut(&mut self, x: i64, y: i64) -> Option<&mut Square> {
        self.index(x, y).map(|index| &mut self.squares[index])
    }

    fn index(&self, x: i64, y: i64) -> Option<usize> {
        let range = 0..self.side as i64;
        (range.contains(&x) && range.contains(&y)).then(|| y as usize * self.side + x as usize)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Square]> {
        self.squares.chunks(self.side)
    }

    /// Every square with its x and y, row by row.
    pub fn squares(&self) -> impl Iterator<Item = (i64, i64, &Square)> {
        (0..).zip(self.rows()).flat_map(|(y, row)| (0..).zip(row).map(move |(x, square)| (x, y, square)))
    }

    /// What Python's `print_grid()` prints, with its last newline.
    pub fn printout(&self) -> String {
        let mut text = String::new();
        for (x, _, square) in self.squares() {
            match square.color {
                _ if !square.is_passable() => text.push('x'),
                Some(color) => color.write(&mut text),
                None => text.push_str(itoa::Buffer::new().format(square.bucket)),
            }
            text.push(if x + 1 == self.side as i64 { '\n' } else { ',' });
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Color, Direction, Position};

    #[test]
    fn the_side_is_limited() {
        assert_eq!(Grid::open(0), Err(GridError::Empty));
        assert_eq!(Grid::open(usize::MAX), Err(GridError::TooLarge));
    }

    #[test]
    fn coordinates_do_not_wrap() {
        let grid = Grid::open(2).unwrap();
        assert!(grid.get(1, 1).is_some());
        assert!([(-1, 0), (2, 0), (0, 2), (i64::MIN, i64::MAX)].iter().all(|&(x, y)| grid.get(x, y).is_none()));
    }

    #[test]
    fn the_printout_shows_walls_paint_and_buckets() {
        let mut grid = Grid::parse(". 3\n# .").unwrap();
        grid.paint(Position::new(0, 0, Direction::East), Color::parse("Red").unwrap()).unwrap();
        assert_eq!(grid.printout(), "Red,3\nx,0\n");
    }

    #[test]
    fn squares_are_compact() {
        assert_eq!(size_of::<Square>(), 16);
    }
}
