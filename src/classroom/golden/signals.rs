//! Reads signal lines back into a scene, so that a golden can be drawn.

use std::collections::HashMap;

use serde::Deserialize;

use crate::world::{Color, Direction, Event, Grid, PainterState, Position, Scene, Signal};

#[derive(Deserialize)]
struct Detail {
    id: String,
    direction: Option<String>,
    color: Option<String>,
    x: Option<i64>,
    y: Option<i64>,
}

/// Lines that are no signal are passed over.
pub(super) fn scene_of(output: &str, grid: &Grid) -> Scene {
    let mut scene = Scene::new(grid.clone());
    let mut positions = HashMap::new();
    for line in output.lines() {
        if let Some((signal, position)) = read(line, &positions) {
            positions.insert(signal.painter, position);
            scene.apply(&signal, PainterState { position, paint: None });
        }
    }
    scene
}

/// The signal, and where it leaves its painter.
fn read(line: &str, positions: &HashMap<u32, Position>) -> Option<(Signal, Position)> {
    let (key, detail) = line.split_once(Signal::TAG)?.1.split_once(' ')?;
    let detail: Detail = serde_json::from_str(detail).ok()?;
    let painter = detail.id.strip_prefix("painter-")?.parse().ok()?;
    let direction = detail.direction.as_deref().and_then(Direction::parse);
    if let (Some(x), Some(y)) = (detail.x, detail.y) {
        return Some((Signal { painter, event: Event::ShowPainter }, Position::new(x, y, direction?)));
    }
    let with_detail = [direction.map(Event::Move), direction.map(Event::TurnLeft)];
    let painting = detail.color.as_deref().and_then(Color::parse).map(Event::Paint);
    let plain = [Event::RemovePaint, Event::TakePaint, Event::HidePainter, Event::ShowPainter];
    let mut events = with_detail.into_iter().flatten().chain(painting).chain(plain);
    let event = events.find(|event| event.key().name() == key)?;
    let position = positions.get(&painter)?.after(&event);
    Some((Signal { painter, event }, position))
}
