//! The symbols that a drawing has used, and a letter for each colour of paint.

use std::collections::{BTreeMap, BTreeSet};

use super::style;
use crate::draw::rgb::Rgb;
use crate::world::Color;

const LINE_WIDTH: usize = 76;
/// Without `v`, which is a painter facing south.
const LETTERS: &str = "abcdefghijklmnopqrstuwxyz";
const OTHER_PAINT: char = '*';

pub(super) struct Legend {
    pub colour: bool,
    paints: Vec<(Color, char)>,
    /// Each meaning with its symbols.
    symbols: BTreeMap<&'static str, BTreeSet<&'static str>>,
}

impl Legend {
    pub fn new(colour: bool) -> Self {
        Self { colour, paints: Vec::new(), symbols: BTreeMap::new() }
    }

    /// Notes that `symbol` is in use, and gives it back.
    pub fn explain(&mut self, symbol: &'static str, meaning: &'static str) -> &'static str {
        self.symbols.entry(meaning).or_default().insert(symbol);
        symbol
    }

    /// Colours that look alike share a letter, which comes from the name if one is free.
    pub fn letter(&mut self, color: Color) -> char {
        if let Some(&(_, letter)) = self.paints.iter().find(|(known, _)| known.rgb() == color.rgb()) {
            return letter;
        }
        let is_free = |&letter: &char| LETTERS.contains(letter) && self.paints.iter().all(|paint| paint.1 != letter);
        let letter = color.name().unwrap_or_default().chars().chain(LETTERS.chars()).find(is_free);
        match letter {
            Some(letter) => self.paints.push((color, letter)),
            None if self.colour => {}
            None => drop(self.explain("*", "other paint")),
        }
        letter.unwrap_or(OTHER_PAINT)
    }

    pub fn lines(&self) -> Vec<String> {
        let paints = self.paints.iter().map(|&(color, letter)| match self.colour {
            true => format!("{} {color}", style::coloured("  ", Rgb::INK, color.into())),
            false => format!("{letter} {color}"),
        });
        let symbols = self
            .symbols
            .iter()
            .map(|(meaning, symbols)| format!("{} {meaning}", String::from_iter(symbols.iter().copied())));
        let mut lines: Vec<String> = Vec::new();
        for entry in paints.chain(symbols) {
            match lines.last_mut() {
                Some(line) if style::width(line) + style::width(&entry) < LINE_WIDTH => line.extend(["   ", &entry]),
                _ => lines.push(entry),
            }
        }
        lines
    }
}
