//! What a pattern means, with its flags already applied.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use unicode_general_category::GeneralCategory::*;
use unicode_general_category::get_general_category;

use crate::interpreter::types::str::unicode::is_space;

pub(super) enum Node {
    Literal(char),
    Set(Set),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Capture(usize, Box<Node>),
    Atomic(Box<Node>),
    Look { is_behind: bool, is_negated: bool, body: Box<Node> },
    Repeat { body: Box<Node>, fewest: usize, most: Option<usize>, greed: Greed },
    Reference { group: usize, ignores_case: bool },
    IfCaptured { group: usize, yes: Box<Node>, no: Box<Node> },
}

#[derive(Clone, Copy)]
pub(super) enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    End,
    /// `$`, which also holds before a last newline.
    LastLineEnd,
    LineStart,
    LineEnd,
    WordEdge {
        is_wanted: bool,
        is_ascii: bool,
    },
}

/// The fewest and the most characters that something matches.
pub(super) type Width = (usize, usize);

impl Node {
    /// `groups` holds the width of each group, by its number.
    pub fn width(&self, groups: &[Option<Width>]) -> Width {
        let either = |left: Width, right: Width| (left.0.min(right.0), left.1.max(right.1));
        match self {
            Self::Literal(_) | Self::Set(_) => (1, 1),
            Self::Anchor(_) | Self::Look { .. } => (0, 0),
            Self::Sequence(parts) => parts
                .iter()
                .map(|part| part.width(groups))
                .fold((0, 0), |sum, part| (sum.0.saturating_add(part.0), sum.1.saturating_add(part.1))),
            Self::Choice(choices) => choices.iter().map(|choice| choice.width(groups)).fold((usize::MAX, 0), either),
            Self::Capture(group, _) | Self::Reference { group, .. } => groups[*group].unwrap_or_default(),
            Self::Atomic(body) => body.width(groups),
            Self::Repeat { body, fewest, most, .. } => {
                let once = body.width(groups);
                (once.0.saturating_mul(*fewest), once.1.saturating_mul(most.unwrap_or(usize::MAX)))
            }
            Self::IfCaptured { yes, no, .. } => either(yes.width(groups), no.width(groups)),
        }
    }
}

pub(super) enum Member {
    Range(RangeInclusive<char>),
    /// `\d`, `\s`, `\w` or an opposite of these, by its letter.
    Kind(char),
}

impl Member {
    fn range(&self) -> Option<&RangeInclusive<char>> {
        if let Self::Range(range) = self { Some(range) } else { None }
    }
}

/// Any one of some characters.
pub(super) struct Set {
    pub members: Vec<Member>,
    pub is_negated: bool,
    pub ignores_case: bool,
    pub is_ascii: bool,
}

impl Set {
    /// Says whether a character is in the set.
    pub fn test(&self) -> impl Fn(char) -> bool {
        const LAST_CASED: char = '\u{1e943}';
        let fold = |character: char| if self.is_ascii { character.to_ascii_lowercase() } else { fold(character) };
        let ranges = || self.members.iter().filter_map(Member::range);
        let (first, last) = (ranges().map(|range| *range.start()).min(), ranges().map(|range| *range.end()).max());
        let cased = first.zip(last).filter(|_| self.ignores_case).map(|(first, last)| first..=last.min(LAST_CASED));
        let is_other_case = |own: &char| fold(*own) != *own && ranges().any(|range| range.contains(own));
        let other_cases: FxHashSet<char> = cased.into_iter().flatten().filter(is_other_case).map(fold).collect();
        move |character| {
            let folded = if self.ignores_case { fold(character) } else { character };
            let has = |member: &Member| match member {
                Member::Range(range) => range.contains(&folded),
                Member::Kind(letter) => self.is_of_kind(character, *letter) == letter.is_ascii_lowercase(),
            };
            (self.members.iter().any(has) || other_cases.contains(&folded)) != self.is_negated
        }
    }

    fn is_of_kind(&self, character: char, letter: char) -> bool {
        match letter {
            _ if self.is_ascii && !character.is_ascii() => false,
            's' | 'S' if self.is_ascii => matches!(character, ' ' | '\t'..='\r'),
            's' | 'S' => is_space(character),
            _ => match get_general_category(character) {
                DecimalNumber => true,
                _ if matches!(letter, 'd' | 'D') => false,
                UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter => true,
                LetterNumber | OtherNumber => true,
                _ => character == '_',
            },
        }
    }
}

pub(super) fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// One character for all that differ only in case. Small letters with the same capital count as one.
fn fold(character: char) -> char {
    let mut capital = lower(character).to_uppercase();
    match (character, capital.next(), capital.next()) {
        ('\u{1fd3}', ..) => '\u{390}',
        ('\u{1fe3}', ..) => '\u{3b0}',
        ('\u{fb05}', ..) => '\u{fb06}',
        (_, Some(only), None) => lower(only),
        _ => lower(character),
    }
}
