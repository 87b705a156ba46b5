//! What a painter announces, and the exact line that Python Lab prints for it.

use super::{Color, Direction, Position};

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Signal {
    /// The `N` of `painter-N`.
    pub painter: u32,
    pub event: Event,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Event {
    Initialize(Box<Start>),
    Move(Direction),
    /// With the direction faced after the turn.
    TurnLeft(Direction),
    Paint(Color),
    RemovePaint,
    TakePaint,
    HidePainter,
    ShowPainter,
    HideBuckets,
    ShowBuckets,
    /// A question and its answer. These are logged but never printed.
    Sense(Sensor, bool),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Sensor {
    CanMove,
    HasPaint,
    IsOnPaint,
    IsOnBucket,
}

/// How a painter was made. The signal echoes the constructor's arguments untouched, so they come as JSON text.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Start {
    pub position: Position,
    pub x_json: String,
    pub y_json: String,
    pub direction_json: String,
    pub paint_json: String,
}

/// The kind of an event, which validation tests count by name.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct SignalKey(&'static str);

impl SignalKey {
    pub const NAMES: [&str; 14] = [
        "INITIALIZE_PAINTER",
        "MOVE",
        "TURN_LEFT",
        "PAINT",
        "REMOVE_PAINT",
        "TAKE_PAINT",
        "HIDE_PAINTER",
        "SHOW_PAINTER",
        "HIDE_BUCKETS",
        "SHOW_BUCKETS",
        "CAN_MOVE",
        "HAS_PAINT",
        "IS_ON_PAINT",
        "IS_ON_BUCKET",
    ];

    pub fn name(self) -> &'static str {
        self.0
    }
}

impl Event {
    pub fn key(&self) -> SignalKey {
        SignalKey(match self {
            Self::Initialize(_) => "INITIALIZE_PAINTER",
            Self::Move(_) => "MOVE",
            Self::TurnLeft(_) => "TURN_LEFT",
            Self::Paint(_) => "PAINT",
            Self::RemovePaint => "REMOVE_PAINT",
            Self::TakePaint => "TAKE_PAINT",
            Self::HidePainter => "HIDE_PAINTER",
            Self::ShowPainter => "SHOW_PAINTER",
            Self::HideBuckets => "HIDE_BUCKETS",
            Self::ShowBuckets => "SHOW_BUCKETS",
            Self::Sense(Sensor::CanMove, _) => "CAN_MOVE",
            Self::Sense(Sensor::HasPaint, _) => "HAS_PAINT",
            Self::Sense(Sensor::IsOnPaint, _) => "IS_ON_PAINT",
            Self::Sense(Sensor::IsOnBucket, _) => "IS_ON_BUCKET",
        })
    }

    /// Whether this is one of the signals that a run prints.
    pub fn is_action(&self) -> bool {
        !matches!(self, Self::Sense(..))
    }

    /// Appends the line, with its newline, for a painter whose `id` the program has changed to anything.
    pub fn write_line_with_id(&self, id_json: &str, out: &mut String) {
        self.write_up_to_id(out);
        out.push_str(id_json);
        out.push_str("}\n");
    }

    fn write_up_to_id(&self, out: &mut String) {
        out.push_str(Signal::TAG);
        out.push_str(self.key().name());
        out.push_str(" {");
        match self {
            Self::Initialize(start) => {
                out.extend(["\"direction\": ", &start.direction_json, ", \"x\": ", &start.x_json]);
                out.extend([", \"y\": ", &start.y_json, ", \"paint\": ", &start.paint_json, ", "]);
            }
            Self::Move(direction) | Self::TurnLeft(direction) => {
                out.push_str("\"direction\": \"");
                out.push_str(direction.name());
                out.push_str("\", ");
            }
            Self::Paint(color) => {
                out.push_str("\"color\": \"");
                color.write(out);
                out.push_str("\", ");
            }
            _ => {}
        }
        out.push_str("\"id\": ");
    }
}

impl Signal {
    /// What every signal line starts with.
    pub const TAG: &str = "[NEIGHBORHOOD] ";

    /// Appends the line that an action prints, with its newline.
    pub fn write_line(&self, out: &mut String) {
        self.event.write_up_to_id(out);
        out.push_str("\"painter-");
        out.push_str(itoa::Buffer::new().format(self.painter));
        out.push_str("\"}\n");
    }
}

#[cfg(test)]
impl Signal {
    pub fn initialize(painter: u32, position: Position) -> Self {
        let start = Start {
            position,
            x_json: position.x.to_string(),
            y_json: position.y.to_string(),
            direction_json: format!("\"{}\"", position.direction),
            paint_json: "null".into(),
        };
        Self { painter, event: Event::Initialize(Box::new(start)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_python_labs() {
        let mut out = String::new();
        Signal::initialize(12, Position::new(2, -3, Direction::East)).write_line(&mut out);
        Signal { painter: 1, event: Event::TurnLeft(Direction::North) }.write_line(&mut out);
        Signal { painter: 1, event: Event::Paint(Color::parse("Red").unwrap()) }.write_line(&mut out);
        Event::TakePaint.write_line_with_id("7", &mut out);
        let expected = r#"[NEIGHBORHOOD] INITIALIZE_PAINTER {"direction": "east", "x": 2, "y": -3, "paint": null, "id": "painter-12"}
[NEIGHBORHOOD] TURN_LEFT {"direction": "north", "id": "painter-1"}
[NEIGHBORHOOD] PAINT {"color": "Red", "id": "painter-1"}
[NEIGHBORHOOD] TAKE_PAINT {"id": 7}
"#;
        assert_eq!(out, expected);
    }
}
