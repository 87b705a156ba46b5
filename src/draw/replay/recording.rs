//! The data behind the replay page. `page/recording.d.ts` describes it from the other side.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::draw::picture::{MAX_DETAILED_SIDE, sprites};
use crate::draw::rgb::Rgb;
use crate::source::{Diagnostic, SourceFile};
use crate::trace::{Entry, TextId, Trace};
use crate::world::{Event, Grid, PainterState, Signal};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Recording<'a> {
    files: Vec<Value>,
    scopes: Vec<Value>,
    texts: Vec<Cow<'a, str>>,
    #[serde(serialize_with = "one_by_one")]
    entries: &'a [Entry],
    is_cut: bool,
    error: Option<Value>,
    art: Value,
}

/// A variable's value is cut after `value_characters`.
pub(super) fn to_json(trace: &Trace, value_characters: usize) -> String {
    let mut files: Vec<&SourceFile> = trace.files().iter().map(AsRef::as_ref).collect();
    let error = trace.error().map(|error| failure(error, &mut files));
    let recording = Recording {
        files: files.iter().map(|file| json!({"name": file.name(), "text": file.text()})).collect(),
        scopes: trace.scopes().map(|scope| json!({"file": scope.file, "name": trace.text(scope.function)})).collect(),
        texts: texts(trace, value_characters),
        entries: trace.entries(),
        is_cut: trace.is_full(),
        error,
        art: json!({
            "sprites": sprites::all().collect::<Vec<_>>(),
            "painters": Rgb::PAINTERS,
            "bucket": Rgb::BUCKET,
            "ink": Rgb::INK,
            "maxDetailedSide": MAX_DETAILED_SIDE,
        }),
    };
    serde_json::to_string(&recording).expect("every key is a string")
}

fn texts(trace: &Trace, value_characters: usize) -> Vec<Cow<'_, str>> {
    let names_and_output = trace.entries().iter().filter_map(|entry| match *entry {
        Entry::Variable { name: text, .. } | Entry::Printed(text) | Entry::Typed(text) => Some(text),
        _ => None,
    });
    let kept_whole: FxHashSet<TextId> = names_and_output.chain(trace.scopes().map(|scope| scope.function)).collect();
    let texts = trace.texts().zip(0..).map(|(text, id)| match text.char_indices().nth(value_characters) {
        Some((end, _)) if !kept_whole.contains(&id) => format!("{}…", &text[..end]).into(),
        _ => text.into(),
    });
    texts.collect()
}

/// Adds the error's file to `files` if no line of it ran, as with a syntax error.
fn failure<'a>(error: &'a Diagnostic, files: &mut Vec<&'a SourceFile>) -> Value {
    let place = error.location().map(|location| {
        let file = files.iter().position(|file| file.name() == location.file.name()).unwrap_or_else(|| {
            files.push(&location.file);
            files.len() - 1
        });
        json!({"file": file, "line": location.line()})
    });
    json!({"title": error.title, "message": error.message, "help": error.help, "place": place})
}

/// A million entries are never all in memory as JSON values.
fn one_by_one<S: Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(entries.iter().map(|entry| match entry {
        Entry::Line { scope, line } => json!(["line", scope, line]),
        Entry::Variable { name, value } => json!(["variable", name, value]),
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
        json!([run.len(), Rgb::of_square(square), sprite, square.bucket])
    })
    .collect()
}
