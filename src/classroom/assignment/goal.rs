//! What the solution leaves behind, in a form that can be stored. It says nothing of how the solution got there.

use serde::{Deserialize, Serialize};

use crate::classroom::aspect::{Aspect, FinalState};
use crate::classroom::terms::Terms;
use crate::project::File;
use crate::source::Diagnostic;
use crate::world::{Color, Direction, Event, PainterState, Position, Scene, Signal};

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Goal {
    printed: String,
    /// With the buckets as they end.
    grid: Option<String>,
    paint: Vec<(i64, i64, String)>,
    /// Where each starts and ends.
    painters: Vec<[Place; 2]>,
}

type Place = (i64, i64, usize);

impl Goal {
    pub fn of(state: &FinalState, terms: &Terms) -> Self {
        let printed = if terms.aspects.contains(&Aspect::Output) { state.printed.clone() } else { String::new() };
        let Some(scene) = state.scene.as_ref().filter(|_| !terms.aspects.is_empty()) else {
            return Self { printed, ..Self::default() };
        };
        let place = |at: Position| (at.x, at.y, at.direction as usize);
        Self {
            printed,
            grid: Some(scene.grid().to_json()),
            paint: scene.grid().squares().filter_map(|(x, y, it)| Some((x, y, it.color?.to_string()))).collect(),
            painters: scene.painters().map(|figure| [figure.start, figure.state.position].map(place)).collect(),
        }
    }

    pub fn state(&self) -> Result<FinalState, Diagnostic> {
        let Some(grid) = &self.grid else { return Ok(FinalState::new(None, &self.printed)) };
        let mut grid = File::new("the handout", grid.as_str()).grid()?;
        for (x, y, color) in &self.paint {
            let painted =
                Color::parse(color).and_then(|it| grid.paint(Position::new(*x, *y, Direction::East), it).ok());
            painted.ok_or_else(|| Diagnostic::input(format!("the handout's goal is damaged at ({x}, {y})")))?;
        }
        let mut scene = Scene::new(grid);
        for (painter, places) in (1..).zip(&self.painters) {
            for &(x, y, way) in places {
                let position = Position::new(x, y, Direction::ALL[way % Direction::ALL.len()]);
                scene.apply(&Signal { painter, event: Event::ShowPainter }, PainterState { position, paint: None });
            }
        }
        Ok(FinalState::new(Some(scene), &self.printed))
    }
}
