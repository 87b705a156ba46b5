//! The data behind the player. `player/recording.d.ts` describes it from the other side.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::draw::picture::{MAX_DETAILED_SIDE, sprites};
use crate::draw::rgb::Rgb;
use crate::source::{Diagnostic, Label, Severity, SourceFile, Span};
use crate::trace::{Entry, TextId, Trace};
use crate::world::{Event, Grid, PainterState, Scene, Signal};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Recording<'a> {
    files: Vec<Value>,
    scopes: Vec<Value>,
    texts: Vec<Cow<'a, str>>,
    #[serde(serialize_with = "one_by_one")]
    entries: &'a [Entry],
    cut_notice: Option<String>,
    error: Option<Value>,
    warnings: Vec<Value>,
    art: Value,
}

impl<'a> Recording<'a> {
    /// A variable's value is cut after `value_characters`.
    pub fn new(trace: &'a Trace, value_characters: usize) -> Self {
        let mut files: Vec<&SourceFile> = trace.files().iter().map(AsRef::as_ref).collect();
        // No line has run of a file with a syntax error.
        for location in trace.error().into_iter().chain(trace.warnings()).filter_map(Diagnostic::location) {
            if files.iter().all(|file| file.name() != location.file.name()) {
                files.push(&location.file);
            }
        }
        Self {
            files: files.iter().map(|file| json!({"name": file.name(), "text": file.text()})).collect(),
            scopes: trace
                .scopes()
                .map(|scope| json!({"file": scope.file, "name": trace.text(scope.function)}))
                .collect(),
            texts: texts(trace, value_characters),
            entries: trace.entries(),
            cut_notice: trace.cut_notice(),
            error: trace.error().map(problem),
            warnings: trace.warnings().iter().map(problem).collect(),
            art: art(),
        }
    }
}

pub(crate) fn art() -> Value {
    json!({
        "sprites": sprites::all().collect::<Vec<_>>(),
        "painters": Rgb::PAINTERS,
        "bucket": Rgb::BUCKET,
        "ink": Rgb::INK,
        "maxDetailedSide": MAX_DETAILED_SIDE,
    })
}

pub(crate) fn problem(Diagnostic { severity, title, message, labels, notes, help }: &Diagnostic) -> Value {
    let label = |Label { location, text }: &Label| {
        // JavaScript counts columns in UTF-16.
        let [start, end] = [location.span.start, location.span.end].map(|end| {
            let line = location.file.line(end);
            let start = location.file.line_span(line).map_or(end, |line| line.start);
            [line, location.file.slice(Span { start, end }).encode_utf16().count()]
        });
        json!({"file": location.file.name(), "start": start, "end": end, "text": text})
    };
    let (is_error, labels) = (*severity == Severity::Error, labels.iter().map(label).collect::<Vec<_>>());
    json!({"isError": is_error, "title": title, "message": message, "labels": labels, "notes": notes, "help": help})
}

pub(crate) fn scene(scene: &Scene) -> Value {
    let painters = scene.painters().map(|figure| {
        let key = if figure.is_visible { Value::Null } else { Event::HidePainter.key().name().into() };
        painter(figure.number, &figure.state, key, Value::Null)
    });
    let (grid, painters) = (scene.grid(), painters.collect::<Vec<_>>());
    json!({"side": grid.side(), "runs": runs(grid), "painters": painters, "showsBuckets": scene.shows_buckets()})
}

fn texts(trace: &Trace, value_characters: usize) -> Vec<Cow<'_, str>> {
    let names_and_output = trace.entries().iter().filter_map(|entry| match *entry {
        Entry::Variable { name: text, .. }
        | Entry::Global { name: text, .. }
        | Entry::Printed(text)
        | Entry::Typed(text) => Some(text),
        _ => None,
    });
    let kept_whole: FxHashSet<TextId> = names_and_output.chain(trace.scopes().map(|scope| scope.function)).collect();
    let texts = trace.texts().zip(0..).map(|(text, id)| match text.char_indices().nth(value_characters) {
        Some((end, _)) if !kept_whole.contains(&id) => format!("{}…", &text[..end]).into(),
        _ => text.into(),
    });
    texts.collect()
}

/// A million entries are never all in memory as JSON values.
fn one_by_one<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(entries.iter().map(|entry| match entry {
        Entry::Line { scope, line } => json!(["line", scope, line]),
        Entry::Variable { name, value } => json!(["variable", name, value]),
        Entry::Global { name, value } => json!(["global", name, value]),
        Entry::End { scope } => json!(["end", scope]),
        Entry::Scene(last) => json!(["scene", scene(last)]),
        Entry::Printed(text) => json!(["printed", text]),
        Entry::Typed(text) => json!(["typed", text]),
        Entry::Answer(question, text) => json!(["answer", question, text]),
        Entry::Grid(grid) => json!(["grid", grid.side(), runs(grid)]),
        Entry::Painter(number, state) => painter(*number, state, Value::Null, Value::Null),
        Entry::Signal(Signal { painter: number, event }, state) => {
            let detail = match *event {
                Event::Paint(color) => json!(color.to_string()),
                Event::Sense(_, answer) => json!(answer),
                _ => Value::Null,
            };
            painter(*number, state, event.key().name().into(), detail)
        }
    }))
}

fn painter(number: u32, PainterState { position, paint }: &PainterState, key: Value, detail: Value) -> Value {
    json!(["painter", number, position.x, position.y, position.direction.name(), paint, key, detail])
}

/// Each row as runs of equal squares.
fn runs(grid: &Grid) -> Vec<Value> {
    let runs = grid.rows().flat_map(|row| row.chunk_by(PartialEq::eq));
    runs.map(|run| {
        let (square, sprite) = (&run[0], sprites::of_square(&run[0]).map(|sprite| sprite.name));
        json!([run.len(), Rgb::of_square(square), sprite, square.bucket, square.color.map(|color| color.to_string())])
    })
    .collect()
}
