//! The terms on which one run is marked against the solution's.

use serde::{Deserialize, Serialize};

use super::aspect::{Aspect, FinalState, Mismatch};
use super::leniency::Leniency;
use super::points::Points;

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Terms {
    pub points: Points,
    /// With none, any picture will do.
    pub aspects: Vec<Aspect>,
    pub is_partial: bool,
    pub ignored: Vec<Leniency>,
    pub is_hidden: bool,
}

impl Terms {
    /// The first aspect that differs. It earns its share only if nothing but the painting is wrong.
    pub(super) fn compare(&self, expected: &FinalState, actual: &FinalState) -> Option<Mismatch> {
        let mut mismatches = self.aspects.iter().filter_map(|aspect| aspect.compare(expected, actual, &self.ignored));
        let first = mismatches.next()?;
        let share = if self.is_partial { mismatches.map(|it| it.share).fold(first.share, f64::min) } else { 0.0 };
        Some(Mismatch { share, ..first })
    }
}
