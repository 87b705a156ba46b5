//! The symbols that a drawing has used, and a letter for each colour of paint.

use std::collections::{BTreeMap, BTreeSet};

use super::style;
use crate::draw::rgb::Rgb;
use crate::world::{Color, Grid};

const LINE_WIDTH: usize = 76;
/// Without `v`, which is a painter facing south.
const LETTERS: &str = "abcdefghijklmnopqrstuwxyz";
const OTHER_PAINT: char = '*';

pub(super) struct Legend {
    pub colour: bool,
    paints: Vec<Paint>,
    /// Each meaning with its symbols.
    symbols: BTreeMap<&'static str, BTreeSet<&'static str>>,
}

struct Paint {
    color: Color,
    letter: char,
    is_drawn: bool,
}

impl Legend {
    pub fn new(colour: bool) -> Self {
        Self { colour, paints: Vec::new(), symbols: BTreeMap::new() }
    }

    /// For a part of `grid` in letters, which are those that a drawing of all of it has.
    pub fn for_part_of(grid: &Grid) -> Self {
        let mut legend = Self::new(false);
        for color in grid.rows().flatten().filter_map(|square| square.color) {
            legend.paint(color);
        }
        legend
    }

    /// Notes that `symbol` is in use, and gives it back.
    pub fn explain(&mut self, symbol: &'static str, meaning: &'static str) -> &'static str {
        self.symbols.entry(meaning).or_default().insert(symbol);
        symbol
    }

    pub fn letter(&mut self, color: Color) -> char {
        if let Some(paint) = self.paint(color) {
            paint.is_drawn = true;
            return paint.letter;
        }
        if !self.colour {
            self.explain("*", "other paint");
        }
        OTHER_PAINT
    }

    /// Colours that look alike share a letter, which comes from the name if one is free.
    fn paint(&mut self, color: Color) -> Option<&mut Paint> {
        if let Some(known) = self.paints.iter().position(|paint| paint.color.rgb() == color.rgb()) {
            return self.paints.get_mut(known);
        }
        let is_free = |&letter: &char| LETTERS.contains(letter) && self.paints.iter().all(|it| it.letter != letter);
        let letter = color.name().unwrap_or_default().chars().chain(LETTERS.chars()).find(is_free)?;
        self.paints.push(Paint { color, letter, is_drawn: false });
        self.paints.last_mut()
    }

    pub fn lines(&self) -> Vec<String> {
        let paints =
            self.paints.iter().filter(|paint| paint.is_drawn).map(|&Paint { color, letter, .. }| match self.colour {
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
