//! The mistakes that stop a painter, and our words for them.

use std::fmt;

use super::{Color, Direction, Position, Scenery};
use crate::english::counted;
use crate::english::spelling::closest;

/// The keys of Python Lab's `NeighborhoodRuntimeException`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum ExceptionKey {
    InvalidGrid,
    InvalidDirection,
    GetSquareFailed,
    InvalidColor,
    InvalidLocation,
    InvalidMove,
    InvalidPaintLocation,
}

impl ExceptionKey {
    /// In order, so `ALL[key as usize]` is `key`.
    pub const ALL: [Self; 7] = [
        Self::InvalidGrid,
        Self::InvalidDirection,
        Self::GetSquareFailed,
        Self::InvalidColor,
        Self::InvalidLocation,
        Self::InvalidMove,
        Self::InvalidPaintLocation,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::InvalidGrid => "INVALID_GRID",
            Self::InvalidDirection => "INVALID_DIRECTION",
            Self::GetSquareFailed => "GET_SQUARE_FAILED",
            Self::InvalidColor => "INVALID_COLOR",
            Self::InvalidLocation => "INVALID_LOCATION",
            Self::InvalidMove => "INVALID_MOVE",
            Self::InvalidPaintLocation => "INVALID_PAINT_LOCATION",
        }
    }
}

/// Why a painter cannot be on a square.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Obstacle {
    Edge,
    Scenery(Scenery),
}

/// It prints as a sentence that says what happened, and [`Fault::help`] says what to try.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Fault {
    Blocked { painter: Position, obstacle: Obstacle },
    BlockedOffGrid { painter: Position },
    NoSquare { painter: Position, obstacle: Obstacle },
    OnBucket { painter: Position, units: u32 },
    BadColor { painter: Position, text: String },
    BadDirection { text: String },
}

impl Fault {
    pub fn key(&self) -> ExceptionKey {
        match self {
            Self::Blocked { .. } | Self::BlockedOffGrid { .. } => ExceptionKey::InvalidMove,
            Self::NoSquare { .. } => ExceptionKey::GetSquareFailed,
            Self::OnBucket { .. } => ExceptionKey::InvalidPaintLocation,
            Self::BadColor { .. } => ExceptionKey::InvalidColor,
            Self::BadDirection { .. } => ExceptionKey::InvalidDirection,
        }
    }

    /// Where the painter was, if that has a bearing on the mistake.
    pub fn position(&self) -> Option<Position> {
        match *self {
            Self::Blocked { painter, .. }
            | Self::BlockedOffGrid { painter }
            | Self::NoSquare { painter, .. }
            | Self::OnBucket { painter, .. }
            | Self::BadColor { painter, .. } => Some(painter),
            Self::BadDirection { .. } => None,
        }
    }

    pub fn help(&self) -> String {
        match self {
            Self::Blocked { .. } => "Check `can_move()` before `move()`, or turn first.".into(),
            Self::BlockedOffGrid { .. } | Self::NoSquare { .. } => {
                "Start the painter on an open square: `Painter(x, y)` counts from 0.".into()
            }
            Self::OnBucket { .. } => "Move off the bucket, or empty it with `take_paint()` first.".into(),
            Self::BadColor { text, .. } => Color::advice(text),
            Self::BadDirection { text } => Direction::advice(text),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked { painter, obstacle: Obstacle::Edge } => {
                write!(out, "The painter at {painter} cannot move: the edge of the grid is in the way.")
            }
            Self::Blocked { painter, obstacle: Obstacle::Scenery(scenery) } => {
                let Position { x, y, .. } = painter.ahead();
                write!(out, "The painter at {painter} cannot move: there is {} at ({x}, {y}).", scenery.noun())
            }
            Self::BlockedOffGrid { painter } | Self::NoSquare { painter, obstacle: Obstacle::Edge } => {
                write!(out, "The painter at {painter} is off the grid.")
            }
            Self::NoSquare { painter, obstacle: Obstacle::Scenery(scenery) } => {
                write!(out, "The painter at {painter} is stuck on {}.", scenery.noun())
            }
            Self::OnBucket { painter, units } => {
                let units = counted(*units as usize, "unit");
                write!(out, "The painter at {painter} cannot paint: it is on a bucket that holds {units}.")
            }
            Self::BadColor { painter, text } => {
                write!(out, "The painter at {painter} cannot paint: {} is not a color.", quoted(text))
            }
            Self::BadDirection { text } => write!(out, "{} is not a direction.", quoted(text)),
        }
    }
}

impl Color {
    /// What to try in place of `text`, which is not a colour.
    pub fn advice(text: &str) -> String {
        let with_hash = format!("#{}", text.trim());
        let guess = if Self::parse(&with_hash).is_some() { Some(&*with_hash) } else { closest(text, Self::names()) };
        match guess {
            Some(guess) => format!("Did you mean `{guess}`?"),
            None => "Use a name such as `\"red\"`, or `#` and 3 or 6 hex digits such as `\"#ff8800\"`.".into(),
        }
    }
}

impl Direction {
    /// What to try in place of `text`, which is not a direction.
    pub fn advice(text: &str) -> String {
        let choices = "The directions are `\"north\"`, `\"east\"`, `\"south\"` and `\"west\"`.";
        match closest(text, Self::ALL.map(Self::name)) {
            Some(guess) => format!("Did you mean `{guess}`? {choices}"),
            None if ["forward", "ahead", "front"].contains(&text.to_lowercase().as_str()) => {
                format!("To look straight ahead, write `can_move()` with empty brackets. {choices}")
            }
            None => choices.into(),
        }
    }
}

/// More characters than any name has.
const LONGEST_QUOTE: usize = 40;

/// Someone's text in quotes: short, and with no control characters.
pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_guesses_the_color() {
        assert_eq!(Color::advice("purpel"), "Did you mean `purple`?");
        assert_eq!(Color::advice("Light Blue"), "Did you mean `lightblue`?");
        assert_eq!(Color::advice("ff8800"), "Did you mean `#ff8800`?");
        assert!(Color::advice("sparkly").starts_with("Use a name"));
    }

    #[test]
    fn quoted_text_is_short_and_harmless() {
        assert_eq!(quoted("\x1b[2J"), r#""\u{1b}[2J""#);
        assert_eq!(quoted(&"a".repeat(999)), format!("\"{}\"...", "a".repeat(LONGEST_QUOTE)));
    }
}
