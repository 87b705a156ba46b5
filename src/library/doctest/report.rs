//! The text that `testmod` prints.

use super::attempt::Attempt;
use super::checker::BLANK_LINE;
use super::finder::Docstring;
use super::flags::{Flag, Flags};
use super::parser::Example;
use crate::english::counted;
use crate::interpreter::prelude::*;

const DIVIDER: &str = "**********************************************************************";

#[derive(Clone, Copy, Default)]
pub(super) struct Score {
    pub failed: usize,
    /// With those that were skipped.
    pub attempted: usize,
    pub skipped: usize,
}

pub(super) struct Report {
    is_verbose: bool,
    /// By owner, in order.
    scores: Vec<(String, Score)>,
}

impl Report {
    pub fn new(is_verbose: bool) -> Self {
        Self { is_verbose, scores: Vec::new() }
    }

    /// The attempts that follow belong to this docstring.
    pub fn open(&mut self, docstring: &Docstring, defaults: Flags) {
        let attempted = docstring.examples.len();
        let skipped = attempted - docstring.examples_to_try(defaults).count();
        self.scores.push((docstring.owner.clone(), Score { failed: 0, attempted, skipped }));
    }

    pub fn announce(&self, vm: &mut Vm, example: &Example) -> Result<()> {
        if !self.is_verbose {
            return Ok(());
        }
        vm.print(&format!("Trying:\n{}{}", indent(&example.source), block("Expecting", &example.expected)))
    }

    pub fn add(&mut self, vm: &mut Vm, attempt: &Attempt) -> Result<()> {
        if let Some((_, score)) = self.scores.last_mut() {
            score.failed += usize::from(attempt.complaint.is_some());
        }
        let Attempt { owner, location, source, .. } = attempt;
        match &attempt.complaint {
            Some(complaint) => {
                let place = format!("File \"{}\", line {}, in {owner}", location.file.name(), location.line());
                vm.print(&format!("{DIVIDER}\n{place}\nFailed example:\n{}{complaint}", indent(source)))
            }
            None if self.is_verbose => vm.print("ok\n"),
            None => Ok(()),
        }
    }

    pub fn total(&self) -> Score {
        let sum = |count: fn(&Score) -> usize| self.scores.iter().map(|(_, score)| count(score)).sum();
        Score {
            failed: sum(|score| score.failed),
            attempted: sum(|score| score.attempted),
            skipped: sum(|score| score.skipped),
        }
    }

    pub fn summarize(&self, vm: &mut Vm) -> Result<()> {
        let (mut untested, mut passing, mut failing) = (Vec::new(), Vec::new(), Vec::new());
        for (owner, Score { failed, attempted, .. }) in &self.scores {
            match (failed, attempted) {
                (_, 0) => untested.push(format!("    {owner}\n")),
                (0, 1) => passing.push(format!("   1 test in {owner}\n")),
                (0, _) => passing.push(format!(" {attempted:3} tests in {owner}\n")),
                _ => failing.push(format!(" {failed:3} of {attempted:3} in {owner}\n")),
            }
        }
        let Score { failed, attempted, skipped } = self.total();
        let mut text = String::new();
        if self.is_verbose {
            text += &(list(&untested, "had no tests") + &list(&passing, "passed all tests"));
        }
        if failed > 0 {
            text += &format!("{DIVIDER}\n{}", list(&failing, "had failures"));
        }
        if self.is_verbose {
            let (tests, items) = (counted(attempted, "test"), counted(self.scores.len(), "item"));
            let and_failed = if failed > 0 { format!(" and {failed} failed") } else { String::new() };
            text += &format!("{tests} in {items}.\n{} passed{and_failed}.\n", attempted - failed);
        }
        if failed > 0 {
            let and_skipped =
                if skipped > 0 { format!(" and {}", counted(skipped, "skipped test")) } else { String::new() };
            text += &format!("***Test Failed*** {}{and_skipped}.\n", counted(failed, "failure"));
        } else if self.is_verbose {
            text += "Test passed.\n";
        }
        vm.print(&text)
    }
}

fn list(lines: &[String], predicate: &str) -> String {
    if lines.is_empty() {
        String::new()
    } else {
        format!("{} {predicate}:\n{}", counted(lines.len(), "item"), lines.concat())
    }
}

/// The complaint about the wrong output.
pub(super) fn difference(expected: &str, actual: &str, flags: Flags) -> String {
    let is_marked = |line: &str| line.trim_start_matches(' ') == "\n" && !flags.has(Flag::DontAcceptBlankline);
    let lines =
        actual.split_inclusive('\n').flat_map(|line| if is_marked(line) { [BLANK_LINE, "\n"] } else { [line, ""] });
    block("Expected", expected) + &block("Got", &String::from_iter(lines))
}

/// The complaint about an exception that was not expected.
pub(super) fn surprise(traceback: &str) -> String {
    block("Exception raised", traceback)
}

fn block(title: &str, text: &str) -> String {
    if text.is_empty() { format!("{title} nothing\n") } else { format!("{title}:\n{}", indent(text)) }
}

fn indent(text: &str) -> String {
    text.split_inclusive('\n').flat_map(|line| [if line == "\n" { "" } else { "    " }, line]).collect()
}
