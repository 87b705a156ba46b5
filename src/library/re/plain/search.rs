//! Follows a plain pattern's steps through a text.

use smallvec::{SmallVec, smallvec};

use super::{Plain, Step};
use crate::library::re::engine::{Goal, Spans};
use crate::library::re::tree::{Anchor, Greed};

/// How many characters and choices one search may look at.
const EFFORT: usize = 1 << 14;
/// Where the crate would be slow too, it may look at this many more for each that is left, up to a total.
const EFFORT_PER_CHARACTER: usize = 32;
const MOST_EFFORT: usize = 1 << 22;
const DEEPEST: usize = 100;
const UNMARKED: usize = usize::MAX;

pub(in crate::library::re) struct TooHard;

impl Plain {
    /// Says whether going on from this step may succeed in front of a character, or at the end.
    #[inline(always)]
    fn may_start(&self, step: usize) -> impl Fn(Option<&u8>) -> bool + use<> {
        let needed = self.firsts[step];
        move |next| needed.is_none_or(|letters| next.is_some_and(|&byte| letters.has(byte)))
    }

    pub fn find(&self, text: &[u8], from: usize, goal: Goal) -> Result<Option<Spans>, TooHard> {
        let marks = smallvec![UNMARKED; 2 * self.groups];
        let more = if self.backtracks || self.groups > 1 { text.len() - from } else { 0 };
        let effort_left = EFFORT + more.min(MOST_EFFORT / EFFORT_PER_CHARACTER) * EFFORT_PER_CHARACTER;
        let (mut search, may_start) = (Search { plain: self, text, from, goal, marks, effort_left }, self.may_start(0));
        for start in from..(if goal.is_anchored() { from } else { text.len() }) + 1 {
            // The crate is the quicker to pass over text without a match, if it need not backtrack.
            search.spend(if self.backtracks || start - from < EFFORT { 1 } else { usize::MAX })?;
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
    effort_left: usize,
}

impl Search<'_> {
    #[inline(always)]
    fn spend(&mut self, effort: usize) -> Result<(), TooHard> {
        self.effort_left = self.effort_left.checked_sub(effort).ok_or(TooHard)?;
        Ok(())
    }

    /// Whether the steps from this one on match at this place. If not, the marks are as they were.
    fn go_on(&mut self, mut step: usize, mut at: usize, depth: usize) -> Result<bool, TooHard> {
        let (plain, text) = (self.plain, self.text);
        loop {
            self.spend(if depth < DEEPEST { 1 } else { usize::MAX })?;
            step += 1;
            match plain.steps[step - 1] {
                Step::Run { letters, fewest, most, greed } => {
                    let is_lazy = matches!(greed, Greed::Lazy);
                    let most = most.min(text.len() - at);
                    let first_try = if is_lazy { fewest.min(most) } else { most.min(self.effort_left + 1) };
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
                    let before = SmallVec::<[usize; 24]>::from_slice(&self.marks);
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
