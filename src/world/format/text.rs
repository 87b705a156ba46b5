//! The typed form: one row per line, with `.` `#` `C` `S` `F` or a bucket's number for each cell.

use std::fmt::Write;

use super::{GridError, check_shape};
use crate::world::fault::quoted;
use crate::world::{Grid, Scenery, Square, Tile};

const SYMBOLS: [(&str, Square); 5] = [
    (".", Square::OPEN),
    ("#", Square::WALL),
    ("C", Square { tile: Tile::Wall, asset: Scenery::CONE_ASSET, ..Square::OPEN }),
    ("S", Square { tile: Tile::Start, ..Square::OPEN }),
    ("F", Square { tile: Tile::Finish, ..Square::OPEN }),
];

/// How many squares the text form cannot hold in full. Programs run the same without what is lost.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Losses {
    /// Squares whose artwork, such as grass or a taxi, becomes a plain wall or street.
    pub scenery: usize,
    /// Squares whose tile type has no symbol, such as start-and-finish.
    pub tiles: usize,
}

impl Grid {
    pub(super) fn from_text(text: &str) -> Result<Self, GridError> {
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<&str> = lines.take(Self::MAX_SIDE + 1).collect();
        if lines.len() > Self::MAX_SIDE {
            return Err(GridError::TooLarge);
        }
        // A grid of one bucket has no room for a space, however many digits it takes.
        let is_one_bucket = matches!(lines[..], [line] if line.parse::<u32>().is_ok());
        let first_spaced = lines.iter().position(|line| line.contains(char::is_whitespace));
        let is_spaced = is_one_bucket || first_spaced.is_some();

        // Cells are checked before the shape, because a stray word explains a wrong shape better than a count does.
        let rows = lines.iter().enumerate().map(|(y, line)| {
            if is_spaced { read_row(y, line.split_whitespace()) } else { read_row(y, line.split_inclusive(|_| true)) }
        });
        let rows = rows.collect::<Result<Vec<_>, _>>().map_err(|fault| match (fault, first_spaced) {
            (GridError::BadTextCell { x, y, cause }, Some(spaced)) if !lines[y].contains(char::is_whitespace) => {
                let cause =
                    format!("{cause}; row {} has a space, so every row needs them between its cells", spaced + 1);
                GridError::BadTextCell { x, y, cause }
            }
            (fault, _) => fault,
        })?;
        check_shape(&rows.iter().map(Vec::len).collect::<Vec<_>>())?;
        Self::build(rows.len(), |x, y| Ok(rows[y][x]))
    }

    /// Puts what a cell of the text form stands for at (x, y), if that is on the grid.
    #[cfg(feature = "web")]
    pub fn set(&mut self, x: i64, y: i64, cell: &str) -> Result<(), GridError> {
        if let Some(square) = self.get_mut(x, y) {
            *square =
                read_cell(cell).map_err(|cause| GridError::BadTextCell { x: x as usize, y: y as usize, cause })?;
        }
        Ok(())
    }

    /// Cut or filled out with street, to the east and the south.
    #[cfg(feature = "web")]
    pub fn resized(&self, side: usize) -> Result<Self, GridError> {
        Self::build(side, |x, y| Ok(self.get(x as i64, y as i64).copied().unwrap_or(Square::OPEN)))
    }

    /// The text form, with its columns lined up. Paint is left out, since no grid starts painted.
    pub fn to_text(&self) -> String {
        let mut widths = vec![1; self.side()];
        for (x, _, square) in self.squares() {
            widths[x as usize] = widths[x as usize].max(symbol(square).len());
        }
        let mut text = String::new();
        for (x, _, square) in self.squares() {
            let after = if x as usize + 1 == self.side() { '\n' } else { ' ' };
            let _ = write!(text, "{:>1$}{after}", symbol(square), widths[x as usize]);
        }
        text
    }

    pub fn text_losses(&self) -> Losses {
        let mut losses = Losses::default();
        for (_, _, square) in self.squares() {
            let kept = read_cell(&symbol(square)).unwrap_or(Square::OPEN);
            losses.scenery += usize::from(kept.scenery() != square.scenery());
            losses.tiles += usize::from(kept.tile != square.tile);
        }
        losses
    }
}

fn read_row<'a>(y: usize, cells: impl Iterator<Item = &'a str>) -> Result<Vec<Square>, GridError> {
    let read = |(x, cell)| match x {
        Grid::MAX_SIDE => Err(GridError::TooLarge),
        _ => read_cell(cell).map_err(|cause| GridError::BadTextCell { x, y, cause }),
    };
    cells.enumerate().map(read).collect()
}

fn read_cell(cell: &str) -> Result<Square, String> {
    if let Some((_, square)) = SYMBOLS.iter().find(|(symbol, _)| symbol.eq_ignore_ascii_case(cell)) {
        return Ok(*square);
    }
    if !cell.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{} is not a cell", quoted(cell)));
    }
    match cell.parse() {
        Ok(0) => Ok(Square::OPEN),
        Ok(bucket) => Ok(Square { bucket, asset: Scenery::BUCKET_ASSET, ..Square::OPEN }),
        Err(_) => Err(format!("the bucket is above the limit of {} units", u32::MAX)),
    }
}

fn symbol(square: &Square) -> compact_str::CompactString {
    match square.tile {
        _ if !square.is_passable() && square.scenery() == Scenery::Cone => "C".into(),
        _ if !square.is_passable() => "#".into(),
        _ if square.has_bucket() => itoa::Buffer::new().format(square.bucket).into(),
        Tile::Start | Tile::StartAndFinish => "S".into(),
        Tile::Finish => "F".into(),
        _ => ".".into(),
    }
}
