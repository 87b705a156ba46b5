//! A run's input and output: this process's own streams, or text in memory.

use std::io::{self, BufRead, Read, Write};
use std::rc::Rc;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::folding::Folding;
use super::{Outcome, Run, Task};
use crate::interpreter::{Error, ErrorKind, Limit, Result, Stream};
use crate::memory::uncounted;
use crate::recorder::Recorder;
use crate::source::{Decoded, Diagnostic, decode_part};

const BUFFER_BYTES: usize = 64 << 10;
const LONGEST_INPUT: u64 = 32 << 20;
const MOST_WARNINGS: usize = 20;

#[derive(Clone)]
pub(crate) enum Input {
    /// This process's stdin.
    Live,
    Given(Arc<str>),
    /// What a person has typed so far. Asking for more ends the run, which can be made again once there is more.
    #[cfg(feature = "web")]
    SoFar(Arc<str>),
}

impl Input {
    /// The title of the diagnostic that ends a run which has used up [`Input::SoFar`].
    pub const AWAITED: &str = "waiting";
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
    /// Whether the run has an output limit.
    is_bounded: bool,
    stdout_limit: usize,
    drops_prompts: bool,
    recorder: Rc<Recorder>,
    /// All of stdout when it is captured, and otherwise what has not been written yet.
    stdout: String,
    printed: String,
    stderr: String,
    warnings: Vec<Diagnostic>,
    input: Lines,
    /// Only used where a drawing takes the place of the signals.
    folding: Folding,
}

/// Captured output must not cost a program memory that it has when it runs live, unless nothing else bounds it.
fn capture(is_bounded: bool, keep: impl FnOnce()) {
    if is_bounded { uncounted(keep) } else { keep() }
}

impl Console {
    pub fn new(run: &Run, recorder: Rc<Recorder>) -> Self {
        let (stdout, printed, stderr, warnings) = Default::default();
        Self {
            output: run.output,
            is_bounded: run.limits.output.is_some(),
            stdout_limit: run.stdout_limit.unwrap_or(usize::MAX),
            drops_prompts: run.drops_prompts,
            recorder,
            stdout,
            printed,
            stderr,
            warnings,
            folding: Folding::default(),
            input: Lines::new(&run.stdin, matches!(run.task, Task::Validate { .. })),
        }
    }

    #[inline]
    pub fn write(&mut self, stream: Stream, text: &str) -> Result<()> {
        let is_signal = self.recorder.is_printing_signal();
        if !is_signal {
            self.recorder.add_to_trace(|trace| trace.printed(text));
        }
        match (stream, self.output) {
            (Stream::Out, Output::Live { shows_signals: false, .. }) if is_signal => {}
            (Stream::Out, Output::Live { shows_signals, .. }) => {
                if shows_signals {
                    self.stdout.push_str(text)
                } else {
                    self.folding.write(text, &mut self.stdout)
                }
                if self.stdout.len() >= BUFFER_BYTES {
                    self.flush()?;
                }
            }
            (Stream::Out, Output::Captured) if self.stdout.len() + text.len() > self.stdout_limit => {
                return Err(Error::limit(Limit::Output));
            }
            (Stream::Out, Output::Captured) => capture(self.is_bounded, || {
                self.stdout.push_str(text);
                let is_dropped = is_signal || (self.drops_prompts && self.recorder.is_printing_prompt());
                self.printed.push_str(if is_dropped { "" } else { text });
            }),
            (Stream::Err, Output::Live { .. }) => {
                self.unfold();
                self.flush().map(|()| drop(io::stderr().write_all(text.as_bytes())))?
            }
            (Stream::Err, Output::Captured) => capture(self.is_bounded, || self.stderr.push_str(text)),
        }
        Ok(())
    }

    pub fn unfold(&mut self) {
        self.folding.unfold(&mut self.stdout);
    }

    pub fn flush(&mut self) -> Result<()> {
        if matches!(self.output, Output::Captured) || self.stdout.is_empty() {
            return Ok(());
        }
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(self.stdout.as_bytes()).and_then(|()| stdout.flush());
        self.stdout.clear();
        written.map_err(|error| {
            Diagnostic::output(&error).map_or_else(|| Error::of_kind(ErrorKind::OutputClosed), Error::from)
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
            self.unfold();
            // If stdout has gone, the next write finds that out.
            let _ = self.flush();
            warning.report(colour);
        }
        self.recorder.add_to_trace(|trace| trace.warn(warning.clone()));
        self.warnings.push(warning);
    }

    pub fn read_line(&mut self) -> Result<String> {
        self.unfold();
        self.flush()?;
        let line = self.input.next()?;
        self.input.encoding_note.take().into_iter().for_each(|note| self.warn(note));
        self.recorder.add_to_trace(|trace| trace.typed(&line));
        Ok(line)
    }

    pub fn rewind_input(&mut self) {
        self.input.rewind();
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

/// Hands out the input a line at a time, with any line end as `\n`.
struct Lines {
    is_live: bool,
    awaits_more: bool,
    /// What has been read, of which the first `used` bytes have been handed out.
    text: Arc<str>,
    used: usize,
    count: usize,
    /// All the live input so far, if it may be wanted again.
    kept: Option<String>,
    encoding_note: Option<Diagnostic>,
}

impl Lines {
    fn new(input: &Input, keeps_live: bool) -> Self {
        let (text, awaits_more) = match input {
            Input::Live => (Arc::default(), false),
            Input::Given(text) => (Arc::clone(text), false),
            #[cfg(feature = "web")]
            Input::SoFar(text) => (Arc::clone(text), true),
        };
        let is_live = matches!(input, Input::Live);
        Self {
            is_live,
            awaits_more,
            text,
            used: 0,
            count: 0,
            kept: (is_live && keeps_live).then(String::new),
            encoding_note: None,
        }
    }

    /// Live input that is not kept goes on from where it is, since a person may be typing it.
    fn rewind(&mut self) {
        match &self.kept {
            Some(kept) => self.text = kept.as_str().into(),
            None if self.is_live => return,
            None => {}
        }
        (self.used, self.count) = (0, 0);
    }

    fn next(&mut self) -> std::result::Result<String, Diagnostic> {
        if self.awaits_more && self.used == self.text.len() {
            return Err(Diagnostic {
                title: Input::AWAITED.into(),
                ..Diagnostic::warning("The program is waiting for input.")
            });
        }
        if self.is_live && self.used == self.text.len() {
            let bytes = read_stdin(self.count == 0)
                .map_err(|error| Diagnostic::input(format!("cannot read the input: {error}")))?;
            if bytes.len() as u64 > LONGEST_INPUT {
                let (line, limit) = (self.count + 1, LONGEST_INPUT >> 20);
                return Err(Diagnostic::input(format!("line {line} of the input is over the limit of {limit} MiB")));
            }
            let Decoded { text, note, .. } = decode_part("the input", self.count, &bytes)?;
            (self.text, self.used, self.encoding_note) = (text.into(), 0, note);
            self.kept.iter_mut().for_each(|kept| kept.push_str(&self.text));
        }
        let rest = &self.text[self.used..];
        let Some(end) = memchr::memchr2(b'\n', b'\r', rest.as_bytes()) else {
            self.used = self.text.len();
            return Ok(rest.to_owned());
        };
        self.used += end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        self.count += 1;
        Ok([&rest[..end], "\n"].concat())
    }
}

/// One line, since a person may be typing. UTF-16 only comes from a file, and cannot be cut at a byte, so it is read whole.
fn read_stdin(is_at_start: bool) -> io::Result<Vec<u8>> {
    let (mut stdin, mut bytes) = (io::stdin().lock().take(LONGEST_INPUT + 1), Vec::new());
    stdin.read_until(b'\n', &mut bytes)?;
    if is_at_start && Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        stdin.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
