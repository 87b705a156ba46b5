//! The Neighborhood in plain Rust: the grid, the painter's rules, signals, and what is rebuilt from signals.

mod color;
mod direction;
mod fault;
mod format;
mod grid;
mod log;
mod position;
mod rules;
mod scene;
mod scenery;
mod signal;
mod square;

pub(crate) use color::Color;
pub(crate) use direction::Direction;
pub(crate) use fault::{ExceptionKey, Fault, Obstacle};
pub(crate) use format::{GRID_FILE, GridError, Losses};
pub(crate) use grid::Grid;
pub(crate) use log::{OffTable, PainterLog, Tracker};
pub(crate) use position::Position;
pub(crate) use rules::{Effect, SoftMessage};
pub(crate) use scene::{Figure, PainterState, Scene};
pub(crate) use scenery::Scenery;
pub(crate) use signal::{Event, Sensor, Signal, SignalKey, Start};
pub(crate) use square::{Square, Tile};
