//! Writes a pattern in the syntax of `fancy_regex`.
//!
//! Each set is spelt out by Python's rules, but only over the blocks of characters that the texts have had so far. So
//! the crate's idea of a word or of case never counts, and a pattern for plain text stays small.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::parse::Parsed;
use super::tree::{Anchor, Greed, Member, Node, Set};
use crate::interpreter::prelude::*;

const BLOCK: u32 = 128;
/// The most characters and ranges in a pattern, once its counted repeats are written out.
const HEAVIEST: usize = 500_000;
const BYTES_PER_WEIGHT: usize = 100;
/// As wide as a character, but never there.
const NO_CHARACTER: &str = r"(?:\z0)";
/// Matches nothing, and keeps what holds it in the crate's backtracking engine. One alone could not be repeated.
const BACKTRACK: &str = "(?=)(?=)";

/// What the texts that a pattern has been tried on have held.
#[derive(Default)]
pub(super) struct Alphabet {
    /// Apart from ASCII.
    blocks: BTreeSet<u32>,
    pub has_last_newline: bool,
}

impl Alphabet {
    pub fn is_ascii(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Returns whether it grew.
    pub fn add(&mut self, text: &str) -> bool {
        let before = self.blocks.len();
        self.blocks.extend(text.chars().map(|character| u32::from(character) / BLOCK).filter(|block| *block > 0));
        self.blocks.len() > before
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        [&0].into_iter()
            .chain(&self.blocks)
            .flat_map(|block| block * BLOCK..(block + 1) * BLOCK)
            .filter_map(char::from_u32)
    }
}

pub(super) fn too_complex() -> Error {
    unsupported("A regular expression of this size or form").help("Try a simpler pattern.")
}

/// Without `keeps_groups`, only whether there is a match is sure, and finding that out may take less time.
pub(super) fn translate(vm: &mut Vm, parsed: &Parsed, alphabet: &Alphabet, keeps_groups: bool) -> Result<String> {
    let mut writer =
        Writer { vm, parsed, alphabet, keeps_groups, out: String::new(), weight: 0, captures: 0, copies: 1 };
    writer.node(&parsed.root)?;
    writer.vm.reserve(writer.weight * BYTES_PER_WEIGHT).map(|()| writer.out)
}

struct Writer<'a> {
    vm: &'a mut Vm,
    parsed: &'a Parsed,
    alphabet: &'a Alphabet,
    keeps_groups: bool,
    out: String,
    weight: usize,
    captures: usize,
    /// How many times the repeats round about copy what is being written.
    copies: usize,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node) -> Result<()> {
        self.weight = self.weight.saturating_add(self.copies);
        if self.weight > HEAVIEST {
            return Err(too_complex());
        }
        match node {
            Node::Literal(character) if !character.is_ascii() && self.alphabet.is_ascii() => self.out += NO_CHARACTER,
            Node::Literal(character) => self.character(*character),
            Node::Set(set) => self.set(set)?,
            Node::Anchor(anchor) => self.anchor(*anchor)?,
            Node::Sequence(parts) => parts.iter().try_for_each(|part| self.node(part))?,
            Node::Choice(choices) => {
                for (position, choice) in choices.iter().enumerate() {
                    self.out += if position == 0 { "(?:" } else { "|" };
                    self.node(choice)?;
                }
                self.out += ")";
            }
            Node::Capture(_, body) if self.keeps_groups => {
                self.captures += 1;
                self.bracketed("(", body)?;
            }
            Node::Capture(_, body) => self.node(body)?,
            Node::Atomic(body) => self.bracketed("(?>", body)?,
            Node::Look { is_behind, is_negated, body } => {
                let opener = [["(?=", "(?!"], ["(?<=", "(?<!"]][usize::from(*is_behind)][usize::from(*is_negated)];
                self.bracketed(opener, body)?;
            }
            Node::Repeat { body, fewest, most, greed } => self.repeat(body, *fewest, *most, *greed)?,
            Node::Reference { group, ignores_case } => {
                let _ = write!(self.out, r"(?{}:\k<{group}>)", if *ignores_case { "i" } else { "" });
            }
            Node::IfCaptured { group, yes, no } => {
                self.bracketed(&format!("(?({group})(?:{BACKTRACK}"), yes)?;
                self.bracketed(&format!("|(?:{BACKTRACK}"), no)?;
                self.out += ")";
            }
        }
        Ok(())
    }

    fn bracketed(&mut self, opener: &str, body: &Node) -> Result<()> {
        self.out += opener;
        self.node(body).map(|()| self.out += ")")
    }

    fn repeat(&mut self, body: &Node, fewest: usize, most: Option<usize>, greed: Greed) -> Result<()> {
        let (shortest, longest) = body.width(&self.parsed.groups.widths);
        // Only the backtracking engine ends a loop on an empty turn as Python does.
        let has_empty_turns = shortest == 0 && self.keeps_groups && most != Some(1);
        let backtracks = longest == 0 || has_empty_turns;
        let opener = match greed {
            // Python never goes back into an earlier turn of a possessive repeat.
            Greed::Possessive => "(?>(?>",
            _ => "(?:",
        };
        let (outer, captures_around) = (self.copies, self.captures + usize::from(matches!(body, Node::Capture(..))));
        self.copies = outer.saturating_mul(most.unwrap_or(fewest).max(1));
        self.bracketed(&format!("{opener}{}", if backtracks { BACKTRACK } else { "" }), body)?;
        self.copies = outer;
        // After an empty turn Python stops a counted loop, and goes on with one that has only reached its fewest.
        let differs = most.map_or(fewest > 0 && self.captures > captures_around, |most| most - fewest > 1);
        if has_empty_turns && longest > 0 && differs {
            return Err(unsupported("This repeat of a group that can be empty")
                .help("Make the group take at least one character."));
        }
        let _ = write!(self.out, "{{{fewest},{}}}", most.map(|most| most.to_string()).unwrap_or_default());
        self.out += match greed {
            Greed::Greedy => "",
            Greed::Lazy => "?",
            Greed::Possessive => ")",
        };
        Ok(())
    }

    fn character(&mut self, character: char) {
        let _ = write!(self.out, r"\x{{{:x}}}", u32::from(character));
    }

    fn set(&mut self, set: &Set) -> Result<()> {
        let (has, mut ranges) = (set.test(), Vec::<(char, char)>::new());
        for character in self.alphabet.characters() {
            self.vm.check_time()?;
            match ranges.last_mut() {
                _ if !has(character) => {}
                Some((_, last)) if u32::from(*last) + 1 == u32::from(character) => *last = character,
                _ => ranges.push((character, character)),
            }
        }
        self.weight = self.weight.saturating_add(ranges.len().saturating_mul(self.copies));
        self.out += if ranges.is_empty() { NO_CHARACTER } else { "[" };
        for (first, last) in &ranges {
            self.character(*first);
            self.out += "-";
            self.character(*last);
        }
        self.out += if ranges.is_empty() { "" } else { "]" };
        Ok(())
    }

    fn anchor(&mut self, anchor: Anchor) -> Result<()> {
        self.out += match anchor {
            Anchor::Start => r"\A",
            Anchor::LastLineEnd if self.alphabet.has_last_newline => r"(?=\n?\z)",
            Anchor::End | Anchor::LastLineEnd => r"\z",
            Anchor::LineStart => "(?m:^)",
            Anchor::LineEnd => "(?m:$)",
            Anchor::WordEdge { is_wanted, is_ascii } => return self.word_edge(is_wanted, is_ascii),
        };
        Ok(())
    }

    fn word_edge(&mut self, is_wanted: bool, is_ascii: bool) -> Result<()> {
        // An empty text has neither a word's edge nor any other place.
        self.out += if is_wanted { "" } else { r"(?!\A\z)" };
        if self.alphabet.is_ascii() {
            self.out += if is_wanted { r"\b" } else { r"\B" };
            return Ok(());
        }
        let word =
            Node::Set(Set { members: vec![Member::Kind('w')], is_negated: false, ignores_case: false, is_ascii });
        let [after_word, after_other] = if is_wanted { ["(?!", "(?="] } else { ["(?=", "(?!"] };
        ["(?:(?<=", after_word, "|(?<!", after_other].iter().try_for_each(|opener| self.bracketed(opener, &word))?;
        self.out += ")";
        Ok(())
    }
}
