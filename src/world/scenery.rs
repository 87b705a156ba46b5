//! What Code.org's `assetId` numbers depict.

#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(crate) enum Scenery {
    Street,
    Wall,
    Cone,
    Grass,
    Sidewalk,
    Bush,
    Planter,
    Bench,
    Taxi,
    Truck,
    Building,
}

impl Scenery {
    pub(super) const CONE_ASSET: u16 = 46;
    pub(super) const WALL_ASSET: u16 = 62;
    pub(super) const BUCKET_ASSET: u16 = 303;

    /// `None` for the street, for what stands on it (a painter, a bucket), and for unassigned numbers.
    pub(super) fn of_asset(asset: u16) -> Option<Self> {
        Some(match asset {
            1..=11 | 47 | 291..=302 => Self::Taxi,
            12..=43 => Self::Truck,
            Self::CONE_ASSET => Self::Cone,
            48 => Self::Grass,
            49..=52 | 279..=286 => Self::Sidewalk,
            53..=60 => Self::Bench,
            61 | 95..=98 => Self::Bush,
            62..=90 => Self::Wall,
            91..=94 => Self::Planter,
            99..=278 => Self::Building,
            _ => return None,
        })
    }

    /// The words for it inside a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Street => "the street",
            Self::Wall => "a wall",
            Self::Cone => "a cone",
            Self::Grass => "grass",
            Self::Sidewalk => "a sidewalk",
            Self::Bush => "a bush",
            Self::Planter => "a flower planter",
            Self::Bench => "a bench",
            Self::Taxi => "a taxi",
            Self::Truck => "a truck",
            Self::Building => "a building",
        }
    }
}
