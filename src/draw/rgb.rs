//! The colours that every kind of drawing shares.

use std::fmt;

use crate::world::{Color, Scenery, Square};

/// `0xrrggbb`. It prints as CSS.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) struct Rgb(pub u32);

impl Rgb {
    pub const WHITE: Self = Self(0xffffff);
    pub const INK: Self = Self(0x232a35);
    pub const ALERT: Self = Self(0xd61f3a);
    pub const BUCKET: Self = Self(0x2f7fd1);
    /// Painters take these in turn.
    pub const PAINTERS: [Self; 6] =
        [Self(0x4338ca), Self(0xc2410c), Self(0x0f766e), Self(0xbe185d), Self(0x4d7c0f), Self(0x334155)];

    pub fn of_scenery(scenery: Scenery) -> Self {
        Self(match scenery {
            Scenery::Street => 0xeeebe4,
            Scenery::Wall => 0x707a89,
            Scenery::Cone | Scenery::Taxi | Scenery::Truck => 0xc9c7c2,
            Scenery::Grass | Scenery::Bush => 0x9ccb72,
            Scenery::Sidewalk | Scenery::Bench | Scenery::Planter => 0xbfc5cc,
            Scenery::Building => 0xcf8a6c,
        })
    }

    /// The paint on a square, or else its ground.
    pub fn of_square(square: &Square) -> Self {
        square.color.map_or_else(|| Self::of_scenery(square.scenery()), Self::from)
    }

    /// `index` counts the painters from 0 in the order they were made.
    pub fn of_painter(index: usize) -> Self {
        Self::PAINTERS[index % Self::PAINTERS.len()]
    }

    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Ink or white, whichever can be read on this colour.
    pub fn contrast(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 140_000 { Self::INK } else { Self::WHITE }
    }
}

impl From<Color> for Rgb {
    fn from(color: Color) -> Self {
        let [red, green, blue] = color.rgb();
        Self(u32::from_be_bytes([0, red, green, blue]))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

impl serde::Serialize for Rgb {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
