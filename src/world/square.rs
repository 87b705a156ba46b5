//! One square of the grid.

use super::{Color, Scenery};

/// Code.org's `tileType`, with its numbers.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Tile {
    Unknown = -1,
    Wall = 0,
    Open = 1,
    Start = 2,
    Finish = 3,
    Obstacle = 4,
    StartAndFinish = 5,
}

impl Tile {
    pub fn from_number(number: i64) -> Self {
        let known = [Self::Wall, Self::Open, Self::Start, Self::Finish, Self::Obstacle, Self::StartAndFinish];
        known.into_iter().find(|&tile| tile as i64 == number).unwrap_or(Self::Unknown)
    }
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Square {
    pub tile: Tile,
    /// Code.org's `assetId`, which only chooses the artwork.
    pub asset: u16,
    /// The units of paint in the square's bucket. With none, there is no bucket.
    pub bucket: u32,
    pub color: Option<Color>,
}

impl Square {
    pub const OPEN: Self = Self { tile: Tile::Open, asset: 0, bucket: 0, color: None };

    pub const WALL: Self = Self { tile: Tile::Wall, asset: Scenery::WALL_ASSET, ..Self::OPEN };

    pub fn is_passable(&self) -> bool {
        matches!(self.tile, Tile::Open | Tile::Start | Tile::Finish | Tile::StartAndFinish)
    }

    pub fn has_bucket(&self) -> bool {
        self.bucket > 0
    }

    /// What the square looks like. One that blocks the way never looks like the street.
    pub fn scenery(&self) -> Scenery {
        Scenery::of_asset(self.asset).unwrap_or(if self.is_passable() { Scenery::Street } else { Scenery::Wall })
    }
}
