//! A run's input and output: this process's own streams, or text in memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::rc::Rc;
use std::sync::Arc;

use super::{Outcome, Run};
use crate::interpreter::{Error, ErrorKind, Result, Stream};
use crate::library::neighborhood::Recording;
use crate::source::{Diagnostic, decode};

const BUFFER_BYTES: usize = 64 << 10;
const LONGEST_INPUT: u64 = 32 << 20;
const MOST_WARNINGS: usize = 20;

#[derive(Clone)]
pub(crate) enum Input {
    /// This process's stdin.
    Live,
    Given(Arc<str>),
}

impl Default for Input {
    fn default() -> Self {
        Self::Given("".into())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Output {
    /// This process's stdout and stderr, as the program runs.
    Live { shows_signals: bool, colour: bool },
    /// Kept in the `Outcome`.
    Captured,
}

pub(super) struct Console {
    output: Output,
    recording: Rc<Recording>,
    /// All of stdout when it is captured, and otherwise what has not been written yet.
    stdout: String,
    printed: String,
    stderr: String,
    warnings: Vec<Diagnostic>,
    /// Input that has not been split into lines yet.
    source: Option<Input>,
    lines: VecDeque<String>,
}

impl Console {
    pub fn new(run: &Run, recording: Rc<Recording>) -> Self {
        let (stdout, printed, stderr, warnings, lines) = Default::default();
        Self {
            output: run.output,
            recording,
            stdout,
            printed,
            stderr,
            warnings,
            source: Some(run.stdin.clone()),
            lines,
        }
    }

    #[inline]
    pub fn write(&mut self, stream: Stream, text: &str) -> Result<()> {
        let is_signal = self.recording.is_printing_signal();
        if !is_signal {
            self.recording.add_to_trace(|trace| trace.printed(text));
        }
        match (stream, self.output) {
            (Stream::Out, Output::Live { shows_signals: false, .. }) if is_signal => {}
            (Stream::Out, Output::Live { .. }) => {
                self.stdout.push_str(text);
                if self.stdout.len() >= BUFFER_BYTES {
                    self.flush()?;
                }
            }
            (Stream::Out, Output::Captured) => {
                self.stdout.push_str(text);
                self.printed.push_str(if is_signal { "" } else { text });
            }
            (Stream::Err, Output::Live { .. }) => {
                self.flush().map(|()| drop(io::stderr().write_all(text.as_bytes())))?
            }
            (Stream::Err, Output::Captured) => self.stderr.push_str(text),
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        if matches!(self.output, Output::Captured) || self.stdout.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(self.stdout.as_bytes()).and_then(|()| stdout.flush());
        self.stdout.clear();
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Error::of_kind(ErrorKind::OutputClosed),
            _ => Diagnostic::input(format!("cannot write the output: {error}")).into(),
        })
    }

    /// Each warning is given once.
    pub fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.len() >= MOST_WARNINGS
            || self.warnings.iter().any(|given| given.summary() == warning.summary())
        {
            return;
        }
        if let Output::Live { colour, .. } = self.output {
            // If stdout has gone, the next write finds that out.
            let _ = self.flush();
            warning.report(colour);
        }
        self.warnings.push(warning);
    }

    pub fn read_line(&mut self) -> Result<String> {
        if self.lines.is_empty() {
            let text = match self.source.take() {
                Some(Input::Given(text)) => text.to_string(),
                Some(Input::Live) => read_stdin().inspect(|_| self.source = Some(Input::Live))?,
                None => String::new(),
            };
            self.lines.extend(text.replace("\r\n", "\n").replace('\r', "\n").split_inclusive('\n').map(str::to_owned));
        }
        Ok(self.lines.pop_front().unwrap_or_default())
    }

    pub fn hand_over(&mut self, outcome: &mut Outcome) {
        if matches!(self.output, Output::Captured) {
            outcome.stdout = std::mem::take(&mut self.stdout);
            outcome.printed = std::mem::take(&mut self.printed);
            outcome.stderr = std::mem::take(&mut self.stderr);
            outcome.warnings = std::mem::take(&mut self.warnings);
        }
    }
}

/// One line, since a person may be typing. UTF-16 only comes from a file, and cannot be cut at a byte, so it is read whole.
fn read_stdin() -> std::result::Result<String, Diagnostic> {
    let (mut stdin, mut bytes) = (io::stdin().lock().take(LONGEST_INPUT), Vec::new());
    let unreadable = |error| Diagnostic::input(format!("cannot read the input: {error}"));
    stdin.read_until(b'\n', &mut bytes).map_err(unreadable)?;
    if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) || bytes.contains(&0) {
        stdin.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if stdin.limit() == 0 {
        return Err(Diagnostic::input(format!(
            "a line of the input is longer than the limit of {} MiB",
            LONGEST_INPUT >> 20
        )));
    }
    decode("the input", &bytes).map(Into::into)
}
