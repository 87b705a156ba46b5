//! A check's pictures as SVG for a page.

use crate::classroom::check::Check;
use crate::draw::Picture;

pub(super) struct Figure {
    /// Markup, in which the caption has been escaped.
    pub svg: String,
    pub caption: String,
}

impl Figure {
    fn new(picture: &Picture, caption: String) -> Self {
        Self { svg: picture.to_inline_svg(&caption), caption }
    }

    /// The student's own design, with no painter in the way.
    pub fn artwork(check: &Check, caption: String) -> Option<Self> {
        let pictures = check.pictures.as_ref().filter(|_| check.is_artwork)?;
        Some(Self::new(&Picture::new(&pictures.actual).without_painters(), caption))
    }

    /// The expected picture beside the student's, or theirs alone.
    pub fn of_check(check: &Check) -> Vec<Self> {
        let Some(pictures) = &check.pictures else { return Vec::new() };
        let actual = || Picture::new(&pictures.actual).marking(pictures.marked.iter().copied());
        match &pictures.expected {
            Some(expected) => vec![
                Self::new(&Picture::new(expected), format!("Expected on {}", check.name)),
                Self::new(&actual(), "Actual".into()),
            ],
            None => {
                let caption = || "Final grid".to_owned();
                vec![Self::artwork(check, caption()).unwrap_or_else(|| Self::new(&actual(), caption()))]
            }
        }
    }
}
