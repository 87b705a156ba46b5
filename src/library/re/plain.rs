//! Matches the plainest patterns against ASCII text by backtracking. The crate is slow to give groups, and to prepare a
//! pattern. A search that takes long is left to it. docs/performance.md gives the gain.

use smallvec::{SmallVec, smallvec};

use super::engine::{Goal, Spans};
use super::parse::Parsed;
use super::tree::{Anchor, Greed, Member, Node};

const MOST_STEPS: usize = 256;
/// How many characters and choices one search may look at.
const EFFORT: usize = 1 << 14;
const DEEPEST: usize = 100;
const UNMARKED: usize = usize::MAX;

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
    groups: usize,
}

pub(super) struct TooHard;

impl Plain {
    pub fn new(parsed: &Parsed) -> Option<Self> {
        let mut plain = Self { steps: Vec::new(), groups: 1 + parsed.groups.closing_order.len() };
        plain.add(parsed, &parsed.root)?;
        plain.push(Step::Done).map(|_| plain)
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

    /// Says whether going on from this step may succeed in front of a character, or at the end.
    #[inline(always)]
    fn may_start(&self, step: usize) -> impl Fn(Option<&u8>) -> bool + use<> {
        let needed = match self.steps[step..].iter().find(|step| !matches!(step, Step::Mark(_))) {
            Some(&Step::Run { letters, fewest: 1.., .. }) => Some(letters),
            _ => None,
        };
        move |next| needed.is_none_or(|letters| next.is_some_and(|&byte| letters.has(byte)))
    }

    pub fn find(&self, text: &[u8], from: usize, goal: Goal) -> Result<Option<Spans>, TooHard> {
        let marks = smallvec![UNMARKED; 2 * self.groups];
        let (mut search, may_start) = (Search { plain: self, text, from, goal, marks, effort: 0 }, self.may_start(0));
        for start in from..(if goal.is_anchored() { from } else { text.len() }) + 1 {
            search.spend(1)?;
            if may_start(text.get(start)) && search.go_on(0, start, 0)? {
                search.marks[0] = start;
                let span = |&[start, end]: &[usize; 2]| (end != UNMARKED).then_some(start..end);
                return Ok(Some(search.marks.as_chunks().0.iter().map(span).collect()));
            }
        }
        Ok(None)
    }
}

struct Search<'a> {
    plain: &'a Plain,
    text: &'a [u8],
    from: usize,
    goal: Goal,
    marks: SmallVec<[usize; 24]>,
    effort: usize,
}

impl Search<'_> {
    #[inline(always)]
    fn spend(&mut self, effort: usize) -> Result<(), TooHard> {
        self.effort += effort;
        if self.effort < EFFORT { Ok(()) } else { Err(TooHard) }
    }

    /// Whether the steps from this one on match at this place. If not, the marks are as they were.
    fn go_on(&mut self, mut step: usize, mut at: usize, depth: usize) -> Result<bool, TooHard> {
        let (plain, text) = (self.plain, self.text);
        loop {
            self.spend(if depth < DEEPEST { 1 } else { EFFORT })?;
            step += 1;
            match plain.steps[step - 1] {
                Step::Run { letters, fewest, most, greed } => {
                    let is_lazy = matches!(greed, Greed::Lazy);
                    let most = most.min(text.len() - at);
                    let first_try = if is_lazy { fewest.min(most) } else { most.min(EFFORT) };
                    let mut count = text[at..][..first_try].iter().take_while(|&&byte| letters.has(byte)).count();
                    self.spend(count)?;
                    if count < fewest {
                        return Ok(false);
                    }
                    let may_follow = plain.may_start(step);
                    let may_change = |count: usize| match greed {
                        Greed::Greedy => count > fewest,
                        Greed::Lazy => count < most && letters.has(text[at + count]),
                        Greed::Possessive => false,
                    };
                    while may_change(count) {
                        if may_follow(text.get(at + count)) && self.go_on(step, at + count, depth + 1)? {
                            return Ok(true);
                        }
                        self.spend(1)?;
                        count = if is_lazy { count + 1 } else { count - 1 };
                    }
                    at += count;
                }
                Step::Mark(mark) => {
                    let before = std::mem::replace(&mut self.marks[mark], at);
                    let matches = self.go_on(step, at, depth + 1)?;
                    if !matches {
                        self.marks[mark] = before;
                    }
                    return Ok(matches);
                }
                Step::Anchor(anchor) if holds(anchor, text, at) => {}
                Step::Anchor(_) => return Ok(false),
                Step::Either(_) if plain.may_start(step)(text.get(at)) && self.go_on(step, at, depth + 1)? => {
                    return Ok(true);
                }
                Step::Either(other) | Step::Jump(other) => step = other,
                Step::Look { back, is_negated, after } => {
                    let before = self.marks.to_vec();
                    let is_seen = at >= back && self.go_on(step, at - back, depth + 1)?;
                    let matches = is_seen != is_negated && self.go_on(after, at, depth + 1)?;
                    if !matches {
                        self.marks.copy_from_slice(&before);
                    }
                    return Ok(matches);
                }
                Step::Seen => return Ok(true),
                Step::Again(group) => {
                    let Some(taken) = text.get(self.marks[2 * group]..self.marks[2 * group + 1]) else {
                        return Ok(false);
                    };
                    self.spend(taken.len())?;
                    if !text[at..].starts_with(taken) {
                        return Ok(false);
                    }
                    at += taken.len();
                }
                Step::Done => {
                    self.marks[1] = at;
                    return Ok(match self.goal {
                        Goal::FullMatch => at == text.len(),
                        Goal::SearchOn => at > self.from,
                        _ => true,
                    });
                }
            }
        }
    }
}

fn holds(anchor: Anchor, text: &[u8], at: usize) -> bool {
    let (before, after) = (text[..at].last(), text.get(at));
    let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match anchor {
        Anchor::Start => before.is_none(),
        Anchor::End => after.is_none(),
        Anchor::LastLineEnd => matches!(text[at..], [] | [b'\n']),
        Anchor::LineStart => matches!(before, None | Some(b'\n')),
        Anchor::LineEnd => matches!(after, None | Some(b'\n')),
        Anchor::WordEdge { is_wanted, .. } => !text.is_empty() && (is_word(before) != is_word(after)) == is_wanted,
    }
}
