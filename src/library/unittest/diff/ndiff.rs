//! A line diff in which similar lines are paired, and a `?` line points at what changed in each.

use std::iter::repeat_n;
use std::ops::Range;

use super::matcher::{Matcher, Piece, Stretch};
use crate::interpreter::prelude::*;
use crate::interpreter::types::str::unicode::is_space;

/// The least share of their characters that two lines must have in common to be paired.
const SIMILAR: f64 = 0.75;

pub(super) fn compare(vm: &mut Vm, old: &[String], new: &[String]) -> Result<Vec<String>> {
    vm.reserve_items(old.iter().chain(new).map(String::len).sum())?;
    let mut diff = Diff { old, new, lines: Vec::new() };
    for piece in Matcher::new(new, |_| false).pieces(vm, old)? {
        match piece {
            Piece::Same(run) => diff.list(' ', &old[run.old]),
            Piece::Changed(change) => diff.change(vm, change)?,
        }
    }
    Ok(diff.lines)
}

struct Diff<'a> {
    old: &'a [String],
    new: &'a [String],
    lines: Vec<String>,
}

impl Diff<'_> {
    fn list(&mut self, sign: char, lines: &[String]) {
        self.lines.extend(lines.iter().map(|line| format!("{sign} {line}")));
    }

    fn change(&mut self, vm: &mut Vm, mut change: Stretch) -> Result<()> {
        while let Some((old, new)) = self.best_pair(vm, &change)? {
            let [before, after] = change.around(&Stretch { old: old..old + 1, new: new..new + 1 });
            vm.nested("", |vm| self.change(vm, before))?;
            self.pair(vm, &self.old[old], &self.new[new])?;
            change = after;
        }
        let mut sides = [('-', &self.old[change.old]), ('+', &self.new[change.new])];
        sides.sort_by_key(|(_, lines)| lines.len());
        sides.into_iter().for_each(|(sign, lines)| self.list(sign, lines));
        Ok(())
    }

    /// The most similar pair of unequal lines, or failing that the first equal pair.
    fn best_pair(&self, vm: &mut Vm, change: &Stretch) -> Result<Option<(usize, usize)>> {
        let spell =
            |lines: &[String], range: Range<usize>| Vec::from_iter(range.map(|at| (at, Letters::of(&lines[at]))));
        let (mut best, mut best_ratio, mut equal) = (None, SIMILAR.next_down(), None);
        let old_lines = spell(self.old, change.old.clone());
        for (new_at, new) in spell(self.new, change.new.clone()) {
            let matcher = Matcher::new(&new.in_order, is_blank);
            for (old_at, old) in &old_lines {
                vm.step()?;
                let ratio = |shared: usize| 2.0 * shared as f64 / (old.in_order.len() + new.in_order.len()) as f64;
                if old.in_order == new.in_order {
                    equal = equal.or(Some((*old_at, new_at)));
                } else if ratio(old.shared_in_any_order(&new)) > best_ratio {
                    let ratio = ratio(matcher.shared_count(vm, &old.in_order)?);
                    if ratio > best_ratio {
                        (best, best_ratio) = (Some((*old_at, new_at)), ratio);
                    }
                }
            }
        }
        Ok(best.or(equal))
    }

    fn pair(&mut self, vm: &mut Vm, old: &str, new: &str) -> Result<()> {
        if old == new {
            self.lines.push(format!("  {old}"));
            return Ok(());
        }
        let (mut old_marks, mut new_marks) = (String::new(), String::new());
        for piece in Matcher::new(&Vec::from_iter(new.chars()), is_blank).pieces(vm, &Vec::from_iter(old.chars()))? {
            let (stretch, old_mark, new_mark) = match piece {
                Piece::Same(run) => (run, ' ', ' '),
                Piece::Changed(change) if change.old.is_empty() || change.new.is_empty() => (change, '-', '+'),
                Piece::Changed(change) => (change, '^', '^'),
            };
            old_marks.extend(repeat_n(old_mark, stretch.old.len()));
            new_marks.extend(repeat_n(new_mark, stretch.new.len()));
        }
        self.marked('-', old, &old_marks);
        self.marked('+', new, &new_marks);
        Ok(())
    }

    fn marked(&mut self, sign: char, line: &str, marks: &str) {
        self.lines.push(format!("{sign} {line}"));
        // A tab stays a tab, so that the marks line up.
        let aligned = line
            .chars()
            .zip(marks.chars())
            .map(|(above, mark)| if mark == ' ' && is_space(above) { above } else { mark });
        match String::from_iter(aligned).trim_end_matches(is_space) {
            "" => {}
            marks => self.lines.push(format!("? {marks}\n")),
        }
    }
}

fn is_blank(character: &char) -> bool {
    matches!(character, ' ' | '\t')
}

struct Letters {
    in_order: Vec<char>,
    sorted: Vec<char>,
}

impl Letters {
    fn of(line: &str) -> Self {
        let in_order = Vec::from_iter(line.chars());
        let mut sorted = in_order.clone();
        sorted.sort_unstable();
        Self { in_order, sorted }
    }

    /// A quick upper bound on what an alignment can share.
    fn shared_in_any_order(&self, other: &Self) -> usize {
        let mut theirs = other.sorted.iter().peekable();
        let is_shared = |letter: &&char| {
            while theirs.next_if(|earlier| earlier < letter).is_some() {}
            theirs.next_if_eq(letter).is_some()
        };
        self.sorted.iter().filter(is_shared).count()
    }
}
