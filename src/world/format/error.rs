//! Why a text is not a grid.

use std::fmt;

use crate::english::counted;
use crate::world::Grid;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum GridError {
    /// Not JSON, or not a list of lists. The cause names the line and column.
    BadJson {
        cause: String,
    },
    Empty,
    TooLarge,
    Oblong {
        rows: usize,
        columns: usize,
    },
    Ragged {
        y: usize,
        cells: usize,
        rows: usize,
    },
    BadJsonCell {
        x: usize,
        y: usize,
        cause: String,
    },
    BadTextCell {
        x: usize,
        y: usize,
        cause: String,
    },
}

impl GridError {
    /// The message of the INVALID_GRID exception that Python Lab raises for this mistake, if it has one.
    pub fn python_lab_message(&self) -> Option<&'static str> {
        match self {
            Self::Empty => Some("Grid is empty"),
            Self::Oblong { .. } | Self::Ragged { .. } => Some("Grid is not a square"),
            _ => None,
        }
    }

    pub fn help(&self) -> &'static str {
        match self {
            Self::BadJson { .. } | Self::BadJsonCell { .. } => {
                "A JSON grid is a list of rows, each a list of cells such as `{\"tileType\": 1, \"value\": 0}`."
            }
            Self::Empty | Self::BadTextCell { .. } => {
                "Write one row per line: `.` open, `#` wall, `C` cone, `S` start, `F` finish, a number for a bucket."
            }
            Self::TooLarge => "Use a smaller grid.",
            Self::Oblong { .. } | Self::Ragged { .. } => {
                "Give every row as many cells as there are rows. Put spaces between cells in all rows or in none."
            }
        }
    }
}

/// Rows and columns are counted from 1, as people count them in a file.
impl fmt::Display for GridError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadJson { cause } => write!(out, "the grid is not valid JSON: {cause}"),
            Self::Empty => write!(out, "the grid is empty"),
            Self::TooLarge => write!(out, "the grid is larger than the limit of {0}x{0} squares", Grid::MAX_SIDE),
            Self::Oblong { rows, columns } => {
                let (rows, columns) = (counted(*rows, "row"), counted(*columns, "column"));
                write!(out, "the grid is not a square: it has {rows} and {columns}")
            }
            Self::Ragged { y, cells, rows } => {
                let (cells, rows) = (counted(*cells, "cell"), counted(*rows, "row"));
                write!(out, "the grid is not a square: it has {rows}, but row {} has {cells}", y + 1)
            }
            Self::BadJsonCell { x, y, cause } | Self::BadTextCell { x, y, cause } => {
                write!(out, "row {}, column {}: {cause}", y + 1, x + 1)
            }
        }
    }
}
