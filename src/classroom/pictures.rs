//! A final scene to show with a check, beside the one that was expected.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::draw;
use crate::run::Ending;
use crate::source::Diagnostic;
use crate::world::{Color, Position, Scene, Square};

/// More marks than this would not fit any drawing.
const MAX_MARKS: usize = 4096;

/// Two of these are equal if they look alike, however their colours were spelled.
#[derive(Clone, Debug)]
pub(crate) struct Pictures {
    pub expected: Option<Arc<Scene>>,
    pub actual: Arc<Scene>,
    /// The squares that are wrong.
    pub marked: Vec<(i64, i64)>,
}

impl Pictures {
    pub fn alone(actual: Scene) -> Self {
        Self { expected: None, actual: Arc::new(actual), marked: Vec::new() }
    }

    pub fn compared(expected: Arc<Scene>, actual: Arc<Scene>, marked: Vec<(i64, i64)>) -> Self {
        Self { expected: Some(expected), actual, marked: marked.into_iter().take(MAX_MARKS).collect() }
    }

    pub fn draw(&self, colour: bool) -> String {
        match &self.expected {
            Some(expected) => draw::comparison(expected, &self.actual, &self.marked, colour),
            None => draw::view(&self.actual, colour),
        }
    }

    /// About how many bytes keeping these costs. The expected scene is shared.
    pub fn weight(&self) -> usize {
        let painters: usize = self.actual.painters().map(size_of_val).sum();
        self.actual.grid().side().pow(2) * size_of::<Square>() + painters * 2 + size_of_val(&*self.marked)
    }

    fn squares(&self) -> impl Iterator<Item = (Option<[u8; 3]>, u32)> {
        self.actual.grid().rows().flatten().map(|square| (paint(square), square.bucket))
    }

    fn painters(&self) -> impl Iterator<Item = (Position, bool)> {
        self.actual.painters().map(|figure| (figure.state.position, figure.is_visible))
    }
}

impl PartialEq for Pictures {
    fn eq(&self, other: &Self) -> bool {
        self.squares().eq(other.squares()) && self.painters().eq(other.painters())
    }
}

impl Eq for Pictures {}

impl Hash for Pictures {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.squares().for_each(|square| square.hash(state));
        self.painters().for_each(|painter| painter.hash(state));
    }
}

/// What stopped a run. A painter's error gets a drawing of the squares around the painter.
pub(crate) fn illustrated(ending: &Ending) -> Option<Diagnostic> {
    let mut diagnostic = ending.diagnostic()?.clone();
    diagnostic.notes.extend(ending.mishap().map(|mishap| draw::surroundings(&mishap.grid, mishap.painter)));
    Some(diagnostic)
}

/// The colour's value, by which `red` and `#f00` are the same.
pub(super) fn paint(square: &Square) -> Option<[u8; 3]> {
    square.color.map(Color::rgb)
}

/// Each square's place, with what is there in `expected` and in `actual`.
pub(super) fn paired<'a>(
    expected: &'a Scene,
    actual: &'a Scene,
) -> impl Iterator<Item = ((i64, i64), &'a Square, &'a Square)> {
    let pair = |(x, y, square)| ((x, y), square, actual.grid().get(x, y).unwrap_or(&Square::OPEN));
    expected.grid().squares().map(pair)
}
