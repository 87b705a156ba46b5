//! Matches the plainest patterns against ASCII text by backtracking. The crate is slow to give groups, and to prepare a
//! pattern. A search that takes long is left to it. docs/performance.md gives the gain.

mod search;

use super::parse::Parsed;
use super::tree::{Anchor, Greed, Member, Node};

const MOST_STEPS: usize = 256;

/// Some ASCII characters, as one bit each.
#[derive(Clone, Copy)]
struct Letters([u64; 2]);

impl Letters {
    /// `None` unless the node is one character, and quick to ask about.
    fn of(node: &Node) -> Option<Self> {
        let those = |has: &dyn Fn(char) -> bool| {
            let half = |first: u8| (first..first + 64).rfold(0, |bits, byte| bits * 2 + u64::from(has(byte.into())));
            Self([half(0), half(64)])
        };
        let is_wide = |member: &Member| matches!(member, Member::Range(range) if !range.end().is_ascii());
        match node {
            Node::Literal(wanted) => Some(those(&|character| character == *wanted)),
            Node::Set(set) if set.members.len() < 128 && !set.members.iter().any(is_wide) => Some(those(&set.test())),
            _ => None,
        }
    }

    #[inline(always)]
    fn has(self, byte: u8) -> bool {
        self.0[usize::from(byte / 64 % 2)] >> (byte % 64) & 1 == 1
    }
}

enum Step {
    Run {
        letters: Letters,
        fewest: usize,
        most: usize,
        greed: Greed,
    },
    /// The start of a group, at twice its number, or its end.
    Mark(usize),
    Anchor(Anchor),
    /// Tries the next step, and failing that this one.
    Either(usize),
    Jump(usize),
    /// Tries the steps up to a `Seen`, from this far back, and then goes on from `after`.
    Look {
        back: usize,
        is_negated: bool,
        after: usize,
    },
    Seen,
    /// What this group took, once more.
    Again(usize),
    Done,
}

pub(super) struct Plain {
    steps: Vec<Step>,
    /// By step: going on from there needs one of these next. `None` if that is not known.
    firsts: Vec<Option<Letters>>,
    groups: usize,
    /// Whether the crate would have to backtrack too.
    backtracks: bool,
}

impl Plain {
    pub fn new(parsed: &Parsed) -> Option<Self> {
        let groups = 1 + parsed.groups.closing_order.len();
        let mut plain = Self { steps: Vec::new(), firsts: Vec::new(), groups, backtracks: false };
        plain.add(parsed, &parsed.root)?;
        plain.push(Step::Done)?;
        plain.find_firsts();
        plain.backtracks = plain.steps.iter().any(|step| matches!(step, Step::Look { .. } | Step::Again(_)));
        Some(plain)
    }

    fn find_firsts(&mut self) {
        let either = |one: Letters, other: Letters| Letters([one.0[0] | other.0[0], one.0[1] | other.0[1]]);
        self.firsts = vec![None; self.steps.len()];
        // A jump back finds `None`, which rules nothing out.
        for (at, step) in self.steps.iter().enumerate().rev() {
            self.firsts[at] = match *step {
                Step::Run { letters, fewest: 1.., .. } => Some(letters),
                Step::Run { letters, .. } => self.firsts[at + 1].map(|later| either(letters, later)),
                Step::Mark(_) | Step::Anchor(_) => self.firsts[at + 1],
                Step::Either(other) => {
                    self.firsts[at + 1].zip(self.firsts[other]).map(|(one, other)| either(one, other))
                }
                Step::Jump(other) | Step::Look { after: other, .. } => self.firsts[other],
                _ => None,
            };
        }
    }

    fn push(&mut self, step: Step) -> Option<usize> {
        self.steps.push(step);
        (self.steps.len() <= MOST_STEPS).then(|| self.steps.len() - 1)
    }

    fn add(&mut self, parsed: &Parsed, node: &Node) -> Option<()> {
        match node {
            Node::Literal(_) | Node::Set(_) => {
                self.push(Step::Run { letters: Letters::of(node)?, fewest: 1, most: 1, greed: Greed::Possessive })?;
            }
            &Node::Repeat { ref body, fewest, most, greed } if let Some(letters) = Letters::of(body) => {
                self.push(Step::Run { letters, fewest, most: most.unwrap_or(usize::MAX), greed })?;
            }
            // A turn that takes no character has rules of its own.
            Node::Repeat { body, fewest: fewest @ 0..=1, most: most @ (None | Some(1)), greed: Greed::Greedy }
                if body.width(&parsed.groups.widths).0 > 0 =>
            {
                let skip = self.push(Step::Done)?;
                self.add(parsed, body)?;
                if most.is_none() {
                    self.push(Step::Either(self.steps.len() + 2))?;
                    self.push(Step::Jump(skip + 1))?;
                }
                self.steps[skip] = if *fewest == 0 { Step::Either(self.steps.len()) } else { Step::Jump(skip + 1) };
            }
            Node::Anchor(anchor) => _ = self.push(Step::Anchor(*anchor))?,
            Node::Sequence(parts) => parts.iter().try_for_each(|part| self.add(parsed, part))?,
            Node::Choice(choices) => {
                let ((last, others), mut exits) = (choices.split_last()?, Vec::new());
                for choice in others {
                    let fork = self.push(Step::Done)?;
                    self.add(parsed, choice)?;
                    exits.push(self.push(Step::Done)?);
                    self.steps[fork] = Step::Either(self.steps.len());
                }
                self.add(parsed, last)?;
                exits.into_iter().for_each(|exit| self.steps[exit] = Step::Jump(self.steps.len()));
            }
            Node::Capture(group, body) => {
                self.push(Step::Mark(2 * group))?;
                self.add(parsed, body)?;
                self.push(Step::Mark(2 * group + 1))?;
            }
            &Node::Look { is_behind, is_negated, ref body } => {
                let look = self.push(Step::Done)?;
                self.add(parsed, body)?;
                let back = if is_behind { body.width(&parsed.groups.widths).0 } else { 0 };
                self.steps[look] = Step::Look { back, is_negated, after: self.push(Step::Seen)? + 1 };
            }
            &Node::Reference { group, ignores_case: false } => _ = self.push(Step::Again(group))?,
            _ => return None,
        }
        Some(())
    }
}
