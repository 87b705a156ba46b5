//! A recording of a run, line by line, for replays and animations. It keeps only what changed at each step.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::source::{Diagnostic, SourceFile};
use crate::world::{Grid, PainterState, Signal, Square};

/// An index into [`Trace::texts`].
pub(crate) type TextId = u32;

/// One thing that happened. Entries after a `Line` belong to that line's step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    /// `scope` is an index into [`Trace::scopes`].
    Line {
        scope: u32,
        line: u32,
    },
    /// A change since the last step in the same scope, as seen before this step's line runs.
    Variable {
        name: TextId,
        value: Option<TextId>,
    },
    Signal(Signal, PainterState),
    /// A change to a painter that sent no signal.
    Painter(u32, PainterState),
    /// A painter's method that sends no signal, and the `repr` of what it returned.
    Answer(&'static str, TextId),
    Printed(TextId),
    /// A line of input, with its newline.
    Typed(TextId),
    Grid(Arc<Grid>),
}

/// A function, or the top level of a file.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) struct Scope {
    /// An index into [`Trace::files`].
    pub file: u32,
    pub function: TextId,
}

type Variables = IndexMap<TextId, TextId, FxBuildHasher>;

/// A line that has started and not ended, with the variables as it began.
#[derive(Clone, Debug)]
struct RunningLine {
    scope: Scope,
    line: u32,
    variables: Arc<Variables>,
    /// The number of its latest step.
    step: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    entries: Vec<Entry>,
    files: Vec<Arc<SourceFile>>,
    /// With the variables as of each scope's last step.
    scopes: IndexMap<Scope, Arc<Variables>, FxBuildHasher>,
    texts: IndexSet<Box<str>, FxBuildHasher>,
    running: Option<RunningLine>,
    callers: Vec<Option<RunningLine>>,
    steps: usize,
    bytes: usize,
    is_cut: bool,
    error: Option<Diagnostic>,
}

impl Trace {
    pub const MAX_STEPS: usize = 120_000;
    /// A step shows this many variables, and this many characters of each. Callers need not work out more.
    pub const MAX_VARIABLES: usize = 40;
    pub const MAX_VALUE_CHARS: usize = 120;
    /// Each `exec` of a new text is one more file.
    const MAX_FILES: usize = 200;
    const MAX_BYTES: usize = 96 << 20;

    /// Starts a step. Call it before the line runs, with each variable's name and `repr`.
    pub fn line<N: AsRef<str>, V: AsRef<str>>(
        &mut self,
        file: &Arc<SourceFile>,
        line: usize,
        function: &str,
        variables: impl IntoIterator<Item = (N, V)>,
    ) {
        if !self.has_room_for_step() {
            return;
        }
        let scope = Scope { file: self.file_index(file), function: self.intern(function) };
        let variables = (variables.into_iter().take(Self::MAX_VARIABLES))
            .map(|(name, value)| (self.intern(name.as_ref()), self.intern_value(value.as_ref())))
            .collect();
        self.start_step(RunningLine { scope, line: line as u32, variables: Arc::new(variables), step: 0 });
    }

    /// Notes that the running line makes a call, whose own lines may follow.
    pub fn enter_call(&mut self) {
        self.callers.push(self.running.clone());
    }

    /// Goes back to the calling line, which gets another step only if it does something more.
    pub fn return_from_call(&mut self) {
        self.running = self.callers.pop().flatten();
    }

    /// Leaves a call by an error, which stays with the line that raised it.
    pub fn abandon_call(&mut self) {
        self.callers.pop();
    }

    /// Records an action or a sensor's answer. `state` is the painter's after it.
    pub fn signal(&mut self, signal: &Signal, state: PainterState) {
        if self.admits(0) {
            self.push(Entry::Signal(signal.clone(), state));
        }
    }

    /// Records a change that sends no signal, such as `set_paint`.
    pub fn painter(&mut self, painter: u32, state: PainterState) {
        if self.admits(0) {
            self.push(Entry::Painter(painter, state));
        }
    }

    /// Records the program's own output and soft messages, but not signal lines.
    pub fn printed(&mut self, text: &str) {
        if !text.is_empty() && self.admits(text.len()) {
            let text = self.intern(text);
            self.push(Entry::Printed(text));
        }
    }

    /// Records a line of input as a terminal would echo it. At the end of the input there is none.
    pub fn typed(&mut self, line: &str) {
        if !line.is_empty() && self.admits(line.len()) {
            let text = self.intern(&format!("{}\n", line.trim_end_matches('\n')));
            self.push(Entry::Typed(text));
        }
    }

    /// Records the answer to a question that sends no signal, such as `get_x`.
    pub fn answer(&mut self, question: &'static str, answer: &str) {
        if self.admits(answer.len()) {
            let answer = self.intern_value(answer);
            self.push(Entry::Answer(question, answer));
        }
    }

    /// Records the first grid, and each one that replaces it.
    pub fn grid(&mut self, grid: &Arc<Grid>) {
        let bytes = grid.side() * grid.side() * size_of::<Square>();
        if self.admits(bytes) {
            self.bytes += bytes;
            self.push(Entry::Grid(Arc::clone(grid)));
        }
    }

    /// Records what stopped the run, even after the cut.
    pub fn fail(&mut self, error: Diagnostic) {
        self.resume_line();
        self.error = Some(error);
    }

    /// Whether something did not fit. From then on nothing is recorded, so callers can save themselves the work.
    pub fn is_full(&self) -> bool {
        self.is_cut
    }

    pub fn cut_notice(&self) -> Option<String> {
        self.is_cut
            .then(|| format!("This run is too long to keep whole, so its replay is cut after step {}.", self.steps))
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    pub fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.scopes.keys()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(AsRef::as_ref)
    }

    pub fn text(&self, id: TextId) -> &str {
        &self.texts[id as usize]
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    fn has_room_for_step(&mut self) -> bool {
        self.is_cut |=
            self.steps == Self::MAX_STEPS || self.bytes > Self::MAX_BYTES || self.files.len() > Self::MAX_FILES;
        !self.is_cut
    }

    fn start_step(&mut self, running: RunningLine) {
        self.steps += 1;
        let now = &running.variables;
        let (scope, before) = self.scopes.insert_full(running.scope, Arc::clone(now));
        let before = before.unwrap_or_default();

        self.push(Entry::Line { scope: scope as u32, line: running.line });
        for (&name, &value) in now.iter().filter(|&(name, value)| before.get(name) != Some(value)) {
            self.push(Entry::Variable { name, value: Some(value) });
        }
        for &name in before.keys().filter(|&name| !now.contains_key(name)) {
            self.push(Entry::Variable { name, value: None });
        }
        self.running = Some(RunningLine { step: self.steps, ..running });
    }

    /// Gives the running line another step, if lines that it called came after its last one.
    fn resume_line(&mut self) {
        if let Some(running) = self.running.take_if(|running| running.step != self.steps)
            && self.has_room_for_step()
        {
            self.start_step(running);
        }
    }

    /// Gets ready for an entry of the running line, and says whether it fits.
    fn admits(&mut self, bytes: usize) -> bool {
        self.resume_line();
        self.is_cut |= self.bytes + bytes > Self::MAX_BYTES;
        !self.is_cut
    }

    fn push(&mut self, entry: Entry) {
        self.bytes += size_of::<Entry>();
        self.entries.push(entry);
    }

    /// A file that is read again, as each validation pass does, is still one file.
    fn file_index(&mut self, file: &Arc<SourceFile>) -> u32 {
        let is_same = |known: &Arc<SourceFile>| {
            Arc::ptr_eq(known, file) || (known.name() == file.name() && known.text() == file.text())
        };
        let index = self.files.iter().rposition(is_same).unwrap_or_else(|| {
            self.bytes += file.text().len();
            self.files.push(Arc::clone(file));
            self.files.len() - 1
        });
        index as u32
    }

    fn intern(&mut self, text: &str) -> TextId {
        let index = self.texts.get_index_of(text).unwrap_or_else(|| {
            self.bytes += text.len() + size_of::<Box<str>>();
            self.texts.insert_full(text.into()).0
        });
        index as TextId
    }

    fn intern_value(&mut self, value: &str) -> TextId {
        match value.char_indices().nth(Self::MAX_VALUE_CHARS) {
            Some((end, _)) => self.intern(&format!("{}…", &value[..end])),
            None => self.intern(value),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_within_a_scope_are_kept() {
        let (file, mut trace) = (SourceFile::new("main.py", ""), Trace::default());
        trace.line(&file, 1, "<module>", [("a", "1"), ("b", "2")]);
        trace.line(&file, 5, "helper", [("c", "3")]);
        trace.line(&file, 2, "<module>", [("a", "1")]);
        let changes = trace.entries().iter().filter_map(|entry| match *entry {
            Entry::Variable { name, value } => Some((trace.text(name), value.map(|value| trace.text(value)))),
            _ => None,
        });
        assert!(changes.eq([("a", Some("1")), ("b", Some("2")), ("c", Some("3")), ("b", None)]));
    }

    #[test]
    fn a_calling_line_gets_another_step_only_if_it_does_more() {
        let (file, mut trace) = (SourceFile::new("main.py", ""), Trace::default());
        for (line, printed) in [(7, ""), (8, "late")] {
            trace.line(&file, line, "<module>", None::<(&str, &str)>);
            trace.enter_call();
            trace.line(&file, 2, "helper", None::<(&str, &str)>);
            trace.return_from_call();
            trace.printed(printed);
            trace.printed(printed);
        }
        let lines = trace.entries().iter().filter_map(|entry| match *entry {
            Entry::Line { line, .. } => Some(line),
            _ => None,
        });
        assert!(lines.eq([7, 2, 8, 2, 8]));
    }

    #[test]
    fn a_long_run_is_cut_only_when_a_step_is_lost() {
        let (file, mut trace) = (SourceFile::new("main.py", ""), Trace::default());
        (0..Trace::MAX_STEPS).for_each(|_| trace.line(&file, 1, "<module>", None::<(&str, &str)>));
        assert!(!trace.is_full());
        trace.line(&file, 1, "<module>", None::<(&str, &str)>);
        trace.printed("too late");
        assert!(trace.is_full());
        assert_eq!(trace.entries().len(), Trace::MAX_STEPS);
    }
}
