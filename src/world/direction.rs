//! The four ways a painter can face.

use std::fmt;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// Clockwise from north, so `ALL[direction as usize]` is `direction`.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Takes any letter case, and trims nothing.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(text))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
        }
    }

    pub fn left(self) -> Self {
        match self {
            Self::North => Self::West,
            Self::West => Self::South,
            Self::South => Self::East,
            Self::East => Self::North,
        }
    }

    /// What one step adds to x and y. North is up, where y is smaller.
    pub fn offset(self) -> (i64, i64) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_take_any_case_but_no_spaces() {
        assert_eq!(Direction::parse("NoRth"), Some(Direction::North));
        assert_eq!(Direction::parse("north "), None);
    }

    #[test]
    fn left_turns_go_anticlockwise() {
        assert_eq!(Direction::ALL.map(|direction| direction.left().name()), ["west", "north", "east", "south"]);
    }
}
