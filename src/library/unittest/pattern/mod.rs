//! The regular expressions that `assertRegex` and its kin take as text, since there is no `re`.
//!
//! `compile` turns one into instructions. A search tries each instruction at each position at most once, so no pattern
//! takes exponential time.

mod compile;

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashSet;

use crate::interpreter::prelude::*;
use crate::interpreter::types::str::unicode::is_space;

/// A search counts one step for this many tries.
const TRIES_PER_STEP: usize = 64;

pub(super) struct Pattern {
    code: Vec<Instruction>,
    ignores_case: bool,
}

/// A jump is measured from its own instruction, so that a repeat can copy code as it is.
#[derive(Clone)]
enum Instruction {
    Take {
        members: Vec<Member>,
        is_negated: bool,
    },
    Start,
    End {
        allows_newline: bool,
    },
    WordEdge(bool),
    Jump(isize),
    /// Tries the first way, and then the second.
    Fork(isize, isize),
}

#[derive(Clone)]
enum Member {
    Range(RangeInclusive<char>),
    /// Those for which the function gives this answer.
    Kind(fn(char) -> bool, bool),
}

impl Member {
    fn only(character: char) -> Self {
        Self::Range(character..=character)
    }

    /// What a backslash and `letter` stand for.
    fn escaped(letter: char) -> Option<Self> {
        Some(match letter {
            'd' | 'D' => Self::Kind(|character| character.is_ascii_digit(), letter == 'd'),
            's' | 'S' => Self::Kind(is_space, letter == 's'),
            'w' | 'W' => Self::Kind(is_word, letter == 'w'),
            'n' => Self::only('\n'),
            'r' => Self::only('\r'),
            't' => Self::only('\t'),
            _ if letter.is_ascii_alphanumeric() => return None,
            _ => Self::only(letter),
        })
    }

    fn has(&self, character: char) -> bool {
        match self {
            Self::Range(range) => range.contains(&character),
            Self::Kind(test, answer) => test(character) == *answer,
        }
    }
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self> {
        let body = text.strip_prefix("(?i)");
        let code = compile::instructions(body.unwrap_or(text)).ok_or_else(|| {
            unsupported("This regular expression")
                .help("Keep to classes, groups, repeats, anchors and `|`, and put `\\` before other punctuation.")
        })?;
        Ok(Self { code, ignores_case: body.is_some() })
    }

    /// Where the first match lies, as `re.search` would find it.
    pub fn search(&self, vm: &mut Vm, text: &str) -> Result<Option<Range<usize>>> {
        let mut tried = FxHashSet::default();
        for start in text.char_indices().map(|(at, _)| at).chain([text.len()]) {
            let mut pending = vec![(0usize, start)];
            while let Some((index, at)) = pending.pop() {
                let Some(instruction) = self.code.get(index) else { return Ok(Some(start..at)) };
                if !tried.insert((index, at)) {
                    continue;
                }
                if tried.len() % TRIES_PER_STEP == 0 {
                    vm.step()?;
                }
                let jump = |distance| (index.wrapping_add_signed(distance), at);
                match *instruction {
                    Instruction::Jump(distance) => pending.push(jump(distance)),
                    Instruction::Fork(first, second) => pending.extend([jump(second), jump(first)]),
                    _ => pending.extend(self.advance(instruction, text, at).map(|next| (index + 1, next))),
                }
            }
        }
        Ok(None)
    }

    /// The position after `instruction`, if it holds at `at`.
    fn advance(&self, instruction: &Instruction, text: &str, at: usize) -> Option<usize> {
        let (before, after) = text.split_at(at);
        let holds = match instruction {
            Instruction::Take { members, is_negated } => {
                let next = after.chars().next()?;
                let other_cases = next.to_lowercase().chain(next.to_uppercase()).filter(|_| self.ignores_case);
                let is_member = other_cases.chain([next]).any(|form| members.iter().any(|member| member.has(form)));
                return (is_member != *is_negated).then_some(at + next.len_utf8());
            }
            Instruction::Start => before.is_empty(),
            Instruction::End { allows_newline } => after.is_empty() || (*allows_newline && after == "\n"),
            Instruction::WordEdge(is_wanted) => {
                !text.is_empty() && (before.ends_with(is_word) != after.starts_with(is_word)) == *is_wanted
            }
            Instruction::Jump(_) | Instruction::Fork(..) => true,
        };
        holds.then_some(at)
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
