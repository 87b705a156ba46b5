//! Folds output that says the same again and again, so that a drawing is not lost beneath it.

use std::collections::VecDeque;

use crate::english::counted;
use crate::world::SoftMessage;

/// The most lines in a round that is recognised as repeating.
const LONGEST_ROUND: usize = 8;
/// How many repeats of a painter's complaints are shown.
const SHOWN_COMPLAINTS: usize = 2;
/// A program's own lines may well repeat on purpose, as the rows of a picture do.
const SHOWN_OWN_LINES: usize = 100;
const LONGEST_LINE: usize = 1000;

#[derive(Default)]
pub(super) struct Folding {
    /// Latest first.
    recent: VecDeque<String>,
    /// For each length of round, how many lines in a row have equalled the one a round before.
    repeats: [usize; LONGEST_ROUND],
    /// The line that is being printed. It has been passed on, unless lines are being `hidden`.
    line: String,
    /// Counts from 1, for the last repeat that was shown.
    hidden: usize,
}

impl Folding {
    pub fn write(&mut self, text: &str, out: &mut String) {
        for piece in text.split_inclusive('\n') {
            if self.line.len() + piece.len() > LONGEST_LINE {
                self.unfold(out);
                out.push_str(piece);
                continue;
            }
            self.line.push_str(piece);
            if self.hidden == 0 {
                out.push_str(piece);
            }
            if piece.ends_with('\n') {
                self.end_line(out);
            }
        }
    }

    fn end_line(&mut self, out: &mut String) {
        for (repeats, earlier) in self.repeats.iter_mut().zip(&self.recent) {
            *repeats = if *earlier == self.line { *repeats + 1 } else { 0 };
        }
        let is_complaint = |line: &String| SoftMessage::ALL.iter().any(|message| message.text() == line.trim_end());
        let is_tiresome = |(round, &repeats): (usize, &usize)| {
            let only_complaints = || self.recent.iter().take(round + 1).all(is_complaint);
            repeats >= SHOWN_OWN_LINES || repeats > round && repeats >= SHOWN_COMPLAINTS && only_complaints()
        };
        if self.repeats.iter().enumerate().any(is_tiresome) {
            self.hidden += 1;
        } else if self.hidden > 0 {
            return self.unfold(out);
        }
        self.recent.truncate(LONGEST_ROUND - 1);
        self.recent.push_front(std::mem::take(&mut self.line));
    }

    /// Says what has been left out, and starts afresh. For when anything else is about to be shown.
    pub fn unfold(&mut self, out: &mut String) {
        let Self { hidden, line, .. } = std::mem::take(self);
        if hidden > 1 {
            out.push_str(&format!("... and {} of the same\n", counted(hidden - 1, "more line")));
        }
        if hidden > 0 {
            out.push_str(&line);
        }
    }
}
