//! What a student's run is compared with the solution's by, and the words for each way they can differ.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::diff::{Difference, without_trailing_space};
use super::leniency::{Leniency, reconciled};
use super::pictures::{paint, paired};
use crate::english::counted;
use crate::world::{Position, Scene, Square};

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aspect {
    Picture,
    Shape,
    Start,
    Position,
    Direction,
    Buckets,
    Output,
}

/// What a run leaves behind.
#[derive(Clone)]
pub(crate) struct FinalState {
    /// `None` if it made no painter.
    pub scene: Option<Arc<Scene>>,
    pub printed: String,
}

#[derive(Default)]
pub(super) struct Mismatch {
    pub message: String,
    pub diff: String,
    pub squares: Vec<(i64, i64)>,
    /// How much of a painting is right, among the squares that either run paints.
    pub share: f64,
}

impl FinalState {
    pub fn new(scene: Option<Scene>, printed: &str) -> Self {
        let printed = without_trailing_space(printed);
        Self { scene: scene.filter(|scene| scene.painters().len() > 0).map(Arc::new), printed }
    }

    pub fn is_blank(&self) -> bool {
        self.scene.is_none() && self.printed.is_empty()
    }

    pub fn has_paint(&self) -> bool {
        self.scene.iter().flat_map(|scene| scene.grid().rows().flatten()).any(|square| square.color.is_some())
    }
}

impl Aspect {
    /// What the solution's runs show the assignment to be about.
    pub(super) fn implied_by<'a>(mut runs: impl Iterator<Item = &'a FinalState> + Clone) -> Self {
        if runs.clone().any(FinalState::has_paint) {
            Self::Picture
        } else if runs.any(|run| run.scene.is_some()) {
            Self::Position
        } else {
            Self::Output
        }
    }

    pub(super) fn compare(self, expected: &FinalState, actual: &FinalState, ignored: &[Leniency]) -> Option<Mismatch> {
        match self {
            Self::Picture => in_scenes(expected, actual, picture),
            Self::Shape => in_scenes(expected, actual, shape),
            Self::Start => in_scenes(expected, actual, start),
            Self::Position => in_scenes(expected, actual, position),
            Self::Direction => in_scenes(expected, actual, direction),
            Self::Buckets => in_scenes(expected, actual, buckets),
            Self::Output => {
                let (expected, actual) = reconciled(&expected.printed, &actual.printed, ignored);
                let found = Difference::between(&expected, &actual)?;
                Some(Mismatch { message: found.describe(), diff: found.render(), ..Mismatch::default() })
            }
        }
    }
}

fn in_scenes(
    expected: &FinalState,
    actual: &FinalState,
    compare: fn(&Scene, &Scene) -> Option<Mismatch>,
) -> Option<Mismatch> {
    let message = match (&expected.scene, &actual.scene) {
        (Some(expected), Some(actual)) => return compare(expected, actual),
        (None, None) => return None,
        (Some(_), None) => "the program never makes a painter",
        (None, Some(_)) => "the program should not make a painter",
    };
    Some(Mismatch { message: message.into(), ..Mismatch::default() })
}

fn picture(expected: &Scene, actual: &Scene) -> Option<Mismatch> {
    let state = |square: &Square| square.color.map_or("unpainted".into(), |color| color.to_string().to_lowercase());
    wrong_paint(expected, actual, paint, state)
}

fn shape(expected: &Scene, actual: &Scene) -> Option<Mismatch> {
    let state = |square: &Square| if square.color.is_some() { "painted" } else { "unpainted" }.to_owned();
    wrong_paint(expected, actual, |square| square.color.is_some(), state)
}

fn wrong_paint<T: PartialEq>(
    expected: &Scene,
    actual: &Scene,
    property: impl Fn(&Square) -> T,
    state: impl Fn(&Square) -> String,
) -> Option<Mismatch> {
    let mismatch = wrong_squares(expected, actual, property, |(x, y), expected, actual| {
        format!("({x}, {y}) should be {} but is {}", state(expected), state(actual))
    })?;
    let painted = paired(expected, actual).filter(|(_, one, other)| one.color.or(other.color).is_some()).count();
    Some(Mismatch { share: 1.0 - mismatch.squares.len() as f64 / painted as f64, ..mismatch })
}

/// The painters may be made in any order.
fn start(expected: &Scene, actual: &Scene) -> Option<Mismatch> {
    let [wanted, found] = [expected, actual].map(|scene| {
        let mut starts: Vec<Position> = scene.painters().map(|figure| figure.start).collect();
        starts.sort_by_key(|start| (start.y, start.x, start.direction as u8));
        starts
    });
    if wanted.len() != found.len() {
        let message = format!("the program should make {} but makes {}", counted(wanted.len(), "painter"), found.len());
        return Some(Mismatch { message, ..Mismatch::default() });
    }
    let (wanted, found) = wanted.into_iter().zip(found).find(|(wanted, found)| wanted != found)?;
    Some(Mismatch {
        message: format!("the painter should start at {wanted} but starts at {found}"),
        squares: vec![(wanted.x, wanted.y), (found.x, found.y)],
        ..Mismatch::default()
    })
}

fn buckets(expected: &Scene, actual: &Scene) -> Option<Mismatch> {
    let units = |square: &Square| square.bucket;
    wrong_squares(expected, actual, units, |(x, y), expected, actual| {
        let wanted = counted(expected.bucket as usize, "unit");
        format!("the bucket at ({x}, {y}) should hold {wanted} of paint but holds {}", actual.bucket)
    })
}

fn wrong_squares<T: PartialEq>(
    expected: &Scene,
    actual: &Scene,
    property: impl Fn(&Square) -> T,
    describe: impl Fn((i64, i64), &Square, &Square) -> String,
) -> Option<Mismatch> {
    let mut wrong = paired(expected, actual).filter(|(_, one, other)| property(one) != property(other)).peekable();
    let message = wrong.peek().map(|&(place, expected, actual)| describe(place, expected, actual))?;
    Some(Mismatch { message, squares: wrong.map(|(place, ..)| place).collect(), ..Mismatch::default() })
}

fn position(expected: &Scene, actual: &Scene) -> Option<Mismatch> {
    let [wanted, found] = [first_painter(expected)?, first_painter(actual)?].map(|at| (at.x, at.y));
    (wanted != found).then(|| Mismatch {
        message: format!("the painter should end at {wanted:?} but ends at {found:?}"),
        squares: vec![wanted, found],
        ..Mismatch::default()
    })
}

fn direction(expected: &Scene, actual: &Scene) -> Option<Mismatch> {
    let (wanted, found) = (first_painter(expected)?, first_painter(actual)?);
    (wanted.direction != found.direction).then(|| Mismatch {
        message: format!("the painter should end facing {} but faces {}", wanted.direction, found.direction),
        squares: vec![(found.x, found.y)],
        ..Mismatch::default()
    })
}

fn first_painter(scene: &Scene) -> Option<Position> {
    scene.painters().next().map(|figure| figure.state.position)
}
