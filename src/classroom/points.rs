//! Points, which may be fractions and still add up exactly.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize, Serializer};

const PARTS: u64 = 1000;
const MAX: f64 = 1e6;

/// In thousandths.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[serde(try_from = "f64")]
pub(crate) struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(PARTS);

    /// `share` is below 1, so it never rounds up to the whole.
    pub fn share(self, share: f64) -> Self {
        Self(((self.0 as f64 * share).round() as u64).min(self.0.saturating_sub(1)))
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / PARTS as f64
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (0.0..=MAX).contains(&value) {
            Ok(Self((value * PARTS as f64).round() as u64))
        } else {
            Err(format!("points must be a number from 0 to {MAX}"))
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(out)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(PARTS) { out.serialize_u64(self.0 / PARTS) } else { out.serialize_f64(self.value()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_add_up_exactly() {
        let sum = |values: &[f64]| values.iter().map(|&value| Points::try_from(value).unwrap()).sum::<Points>();
        assert_eq!(sum(&[0.1, 0.2]).to_string(), "0.3");
        assert_eq!(serde_json::to_string(&sum(&[1.5, 1.5])).unwrap(), "3");
        assert!(Points::try_from(f64::NAN).is_err());
    }
}
