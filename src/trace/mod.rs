//! A recording of a run, line by line, for replays and animations. It keeps only what changed at each step.

mod entry;

use std::sync::Arc;

use compact_str::CompactString;
pub(crate) use entry::{Entry, Scope, TextId};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::english::clipped;
use crate::source::{Diagnostic, SourceFile};
use crate::world::{Event, Grid, PainterState, Scene, Sensor, Signal, Square};

/// A variable's name and `repr`.
pub(crate) type Shown = (CompactString, String);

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

/// A scope as the run left it.
#[derive(Clone, Debug)]
struct Exit {
    scope: Scope,
    variables: Variables,
    globals: Variables,
    is_by_error: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    entries: Vec<Entry>,
    files: Vec<Arc<SourceFile>>,
    /// With the variables as of each scope's last step.
    scopes: IndexMap<Scope, Arc<Variables>, FxBuildHasher>,
    /// By file, as of the last step in one of its functions.
    globals: FxHashMap<u32, Variables>,
    texts: IndexSet<Box<str>, FxBuildHasher>,
    running: Option<RunningLine>,
    callers: Vec<Option<RunningLine>>,
    steps: usize,
    bytes: usize,
    is_cut: bool,
    /// These three go on after the cut, for the last step.
    scene: Option<Scene>,
    late_output: String,
    exit: Option<Exit>,
    error: Option<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Trace {
    pub const MAX_STEPS: usize = 120_000;
    /// A step shows this many variables, and this many characters of each. Callers need not work out more.
    pub const MAX_VARIABLES: usize = 40;
    pub const MAX_VALUE_CHARS: usize = 120;
    /// Each `exec` of a new text is one more file.
    const MAX_FILES: usize = 200;
    const MAX_BYTES: usize = 96 << 20;

    /// Starts a step. Call it before the line runs.
    pub fn line(&mut self, file: &Arc<SourceFile>, line: usize, function: &str, variables: &[Shown]) {
        if !self.has_room_for_step() {
            return;
        }
        let scope = Scope { file: self.file_index(file), function: self.intern(function) };
        let variables = Arc::new(self.intern_variables(variables));
        self.start_step(RunningLine { scope, line: line as u32, variables, step: 0 });
    }

    /// Adds its file's globals to the step that a function's line has just started.
    pub fn globals(&mut self, globals: &[Shown]) {
        if let Some(file) = self.running.as_ref().filter(|_| !self.is_cut).map(|running| running.scope.file) {
            let globals = self.intern_variables(globals);
            self.push_globals(file, globals);
        }
    }

    /// Notes how a scope was left. If no line follows, the last step shows it. Of those that one error leaves, the
    /// innermost counts. After the cut, errors cannot be told apart, so only tell of whole files.
    pub fn exit(
        &mut self,
        file: &Arc<SourceFile>,
        function: &str,
        variables: &[Shown],
        globals: &[Shown],
        is_by_error: bool,
    ) {
        let is_on_the_way_out = !self.is_cut && self.exit.as_ref().is_some_and(|exit| exit.is_by_error);
        let Some(file) = self.known_file(file).filter(|_| !is_on_the_way_out && self.bytes <= Self::MAX_BYTES) else {
            return;
        };
        let scope = Scope { file, function: self.intern(function) };
        let (variables, globals) = (self.intern_variables(variables), self.intern_variables(globals));
        self.exit = Some(Exit { scope, variables, globals, is_by_error });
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
        self.scene.iter_mut().for_each(|scene| scene.apply(signal, state));
        if self.admits(0) {
            self.push(Entry::Signal(signal.clone(), state));
        }
    }

    /// Takes back the `has_paint` that `paint` has just asked on its own.
    pub fn forget_has_paint(&mut self) {
        let is_question = |signal: &Signal| matches!(signal.event, Event::Sense(Sensor::HasPaint, _));
        if !self.is_cut && self.running.as_ref().is_some_and(|running| running.step == self.steps) {
            self.entries.pop_if(|entry| matches!(entry, Entry::Signal(signal, _) if is_question(signal)));
        }
    }

    /// Records a change that sends no signal, such as `set_paint`.
    pub fn painter(&mut self, painter: u32, state: PainterState) {
        self.scene.iter_mut().for_each(|scene| scene.update(painter, state));
        if self.admits(0) {
            self.push(Entry::Painter(painter, state));
        }
    }

    /// Records the program's own output and soft messages, but not signal lines.
    pub fn printed(&mut self, text: &str) {
        self.output(text, Entry::Printed);
    }

    /// Records a line of input as a terminal would echo it. At the end of the input there is none.
    pub fn typed(&mut self, line: &str) {
        if !line.is_empty() {
            self.output(&format!("{}\n", line.trim_end_matches('\n')), Entry::Typed);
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
        match &mut self.scene {
            Some(scene) => scene.replace_grid(Grid::clone(grid)),
            none => *none = Some(Scene::new(Grid::clone(grid))),
        }
        let bytes = grid.side() * grid.side() * size_of::<Square>();
        if self.admits(bytes) {
            self.bytes += bytes;
            self.push(Entry::Grid(Arc::clone(grid)));
        }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        self.warnings.push(warning);
    }

    /// Adds the last step, with what stopped the run, even after the cut.
    pub fn finish(&mut self, error: Option<Diagnostic>) {
        let exit = self.exit.take();
        if error.is_some() {
            self.resume_line();
        }
        self.error = error;
        if self.steps == 0 {
            return;
        }
        let scope = exit.as_ref().and_then(|exit| self.scopes.get_index_of(&exit.scope));
        self.push(Entry::End { scope: scope.map(|scope| scope as u32) });
        if let Some((exit, scope)) = exit.zip(scope) {
            let before = Arc::clone(&self.scopes[scope]);
            self.push_changes(&before, &exit.variables, |name, value| Entry::Variable { name, value });
            self.push_globals(exit.scope.file, exit.globals);
        }
        if let Some(scene) = self.scene.take().filter(|_| self.is_cut) {
            self.push(Entry::Scene(Box::new(scene)));
        }
        let late_output = std::mem::take(&mut self.late_output);
        if !late_output.is_empty() {
            let text = self.intern(&late_output);
            self.push(Entry::Printed(text));
        }
    }

    /// Whether something did not fit. From then on no step is recorded, so callers can save themselves the work.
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

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn output(&mut self, text: &str, entry: fn(TextId) -> Entry) {
        if !text.is_empty() && self.admits(text.len()) {
            let text = self.intern(text);
            self.push(entry(text));
        } else if self.late_output.len() + text.len() <= Self::MAX_BYTES {
            self.late_output.push_str(text);
        }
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
        self.push_changes(&before, now, |name, value| Entry::Variable { name, value });
        (self.running, self.exit) = (Some(RunningLine { step: self.steps, ..running }), None);
    }

    fn push_globals(&mut self, file: u32, now: Variables) {
        let before = self.globals.remove(&file).unwrap_or_default();
        self.push_changes(&before, &now, |name, value| Entry::Global { name, value });
        self.globals.insert(file, now);
    }

    fn push_changes(&mut self, before: &Variables, now: &Variables, entry: fn(TextId, Option<TextId>) -> Entry) {
        for (&name, &value) in now.iter().filter(|&(name, value)| before.get(name) != Some(value)) {
            self.push(entry(name, Some(value)));
        }
        for &name in before.keys().filter(|&name| !now.contains_key(name)) {
            self.push(entry(name, None));
        }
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

    fn known_file(&self, file: &Arc<SourceFile>) -> Option<u32> {
        self.files.iter().rposition(|known| known.is_same(file)).map(|index| index as u32)
    }

    fn file_index(&mut self, file: &Arc<SourceFile>) -> u32 {
        self.known_file(file).unwrap_or_else(|| {
            self.bytes += file.text().len();
            self.files.push(Arc::clone(file));
            self.files.len() as u32 - 1
        })
    }

    fn intern_variables(&mut self, all: &[Shown]) -> Variables {
        let shown = all.iter().take(Self::MAX_VARIABLES);
        shown.map(|(name, value)| (self.intern(name), self.intern_value(value))).collect()
    }

    fn intern(&mut self, text: &str) -> TextId {
        let index = self.texts.get_index_of(text).unwrap_or_else(|| {
            self.bytes += text.len() + size_of::<Box<str>>();
            self.texts.insert_full(text.into()).0
        });
        index as TextId
    }

    fn intern_value(&mut self, value: &str) -> TextId {
        self.intern(&clipped(value, Self::MAX_VALUE_CHARS))
    }
}

#[cfg(test)]
mod tests;
