//! The two ways to write a grid down: Code.org's JSON, and a text form that people can type.

mod error;
mod json;
mod text;

pub(crate) use error::GridError;
pub(crate) use text::Losses;

use super::Grid;

/// Where Python Lab keeps the grid.
pub(crate) const GRID_FILE: &str = "serialized_maze.txt";

impl Grid {
    /// Reads either form, telling them apart by content.
    pub fn parse(text: &str) -> Result<Self, GridError> {
        if text.trim_start().starts_with(['[', '{', '"']) { Self::from_json(text) } else { Self::from_text(text) }
    }
}

/// Checks that there are as many cells in each row as there are rows.
fn check_shape(row_lengths: &[usize]) -> Result<(), GridError> {
    let rows = row_lengths.len();
    let Some(row) = row_lengths.iter().position(|&cells| cells != rows) else { return Ok(()) };
    let cells = row_lengths[row];
    if row_lengths.iter().all(|&length| length == cells) {
        Err(GridError::Oblong { rows, columns: cells })
    } else {
        Err(GridError::Ragged { y: row, cells, rows })
    }
}

#[cfg(test)]
mod tests;
