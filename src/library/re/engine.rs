//! Searches a text for a pattern, within the run's limits. What `plain` cannot do goes to `fancy_regex`.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::{Rc, Weak};

use fancy_regex::{Captures, Regex, RegexBuilder, RegexInput, RuntimeError};
use smallvec::{SmallVec, smallvec};

use super::parse::Parsed;
use super::plain::Plain;
use super::translate::{Alphabet, too_complex, translate};
use super::tree::lower;
use crate::interpreter::prelude::*;

/// A search cannot be interrupted. So it may backtrack this often, and is then begun again with a larger allowance.
const FIRST_ALLOWANCE: usize = 1 << 14;
const GROWTH: usize = 4;
const BACKTRACKS_PER_STEP: usize = 2;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Goal {
    Search,
    /// A match at the start.
    Match,
    FullMatch,
    /// A search after an empty match, which must not find that again.
    SearchOn,
    /// A search that needs no groups.
    Presence,
}

impl Goal {
    pub fn is_anchored(self) -> bool {
        matches!(self, Self::Match | Self::FullMatch)
    }
}

/// The bytes that each group took, by its number.
pub(super) type Spans = SmallVec<[Option<Range<usize>>; 1]>;

pub(super) struct Engine {
    pub parsed: Parsed,
    /// It is dropped once a search has been too hard for it.
    plain: RefCell<Option<Plain>>,
    prepared: RefCell<Prepared>,
}

#[derive(Default)]
struct Prepared {
    alphabet: Alphabet,
    /// The text that was last added to the alphabet, so that a loop over it reads it once.
    last_text: Weak<Str>,
    /// By goal and allowance.
    regexes: Vec<((Goal, usize), Rc<Regex>)>,
}

fn spans(regex: &Regex, input: RegexInput<str>) -> fancy_regex::Result<Option<Spans>> {
    if regex.captures_len() == 1 {
        return Ok(regex.find_input(input)?.map(|whole| smallvec![Some(whole.range())]));
    }
    let spans_of = |all: Captures<str>| (0..all.len()).map(|number| Some(all.get(number)?.range())).collect();
    Ok(regex.captures_input(input)?.map(spans_of))
}

impl Engine {
    pub fn new(parsed: Parsed) -> Self {
        Self { plain: RefCell::new(Plain::new(&parsed)), parsed, prepared: RefCell::default() }
    }

    /// The first match within these bytes of `text`. What lies before them is seen, and what lies after is not.
    pub fn find(&self, vm: &mut Vm, text: &Rc<Str>, within: Range<usize>, goal: Goal) -> Result<Option<Spans>> {
        vm.step()?;
        if within.start > within.end {
            return Ok(None);
        }
        let visible = &text[..within.end];
        if text.is_ascii() {
            let plain = &mut *self.plain.borrow_mut();
            match plain.as_ref().map(|plain| plain.find(visible.as_bytes(), within.start, goal)) {
                Some(Ok(found)) => return Ok(found),
                _ => *plain = None,
            }
        }
        self.prepare_for(text, visible.ends_with('\n'));
        let input = RegexInput::new(visible).from_pos(within.start).anchored(goal.is_anchored());
        let (mut allowance, mut began) = (FIRST_ALLOWANCE, None);
        loop {
            match spans(&*self.regex(vm, goal, allowance)?, input.clone()) {
                Ok(found) => return Ok(found),
                Err(fancy_regex::Error::RuntimeError(RuntimeError::BacktrackLimitExceeded)) => {}
                Err(_) => return Err(unsupported("This regular expression on a text of this length")),
            }
            let now = vm.host.elapsed();
            let took = now.saturating_sub(began.replace(now).unwrap_or(now));
            vm.afford(took.as_nanos() as f64 * GROWTH as f64)?;
            allowance = allowance.checked_mul(GROWTH).ok_or_else(too_complex)?;
            (0..allowance / BACKTRACKS_PER_STEP).try_for_each(|_| vm.step())?;
        }
    }

    fn prepare_for(&self, text: &Rc<Str>, has_last_newline: bool) {
        let prepared = &mut *self.prepared.borrow_mut();
        let mut has_grown = has_last_newline && !std::mem::replace(&mut prepared.alphabet.has_last_newline, true);
        if !text.is_ascii() && prepared.last_text.as_ptr() != Rc::as_ptr(text) {
            prepared.last_text = Rc::downgrade(text);
            has_grown |= prepared.alphabet.add(text);
        }
        if has_grown {
            prepared.regexes.clear();
        }
    }

    fn regex(&self, vm: &mut Vm, goal: Goal, allowance: usize) -> Result<Rc<Regex>> {
        let Prepared { alphabet, regexes, .. } = &mut *self.prepared.borrow_mut();
        if let Some((_, known)) = regexes.iter().find(|(key, _)| *key == (goal, allowance)) {
            return Ok(known.clone());
        }
        let keeps_groups = goal != Goal::Presence || self.parsed.groups.are_referred_to;
        let mut source = translate(vm, &self.parsed, alphabet, keeps_groups)?;
        source += match goal {
            Goal::FullMatch => r"\z",
            // With no other choice open, the crate takes a `\G` that fails for the end of the whole search.
            Goal::SearchOn => r"(?!\G|\z0)",
            _ => "",
        };
        let mut builder = RegexBuilder::new(&source);
        builder.unicode_mode(!alphabet.is_ascii()).backref_fold(Some(lower)).backtrack_limit(allowance);
        // The crate's rewriting of repeats can change what their groups capture.
        let regex = Rc::new(builder.optimize(!keeps_groups).build().map_err(|_| too_complex())?);
        regexes.push(((goal, allowance), regex.clone()));
        Ok(regex)
    }
}
