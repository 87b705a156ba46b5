//! The layout pass: finds logical lines and their depth, and writes the plain text that the grammar reads.

use std::cmp::Ordering;
use std::ops::Range;

use super::fault::{Excess, Fault, FaultKind};
use super::token::{Token, TokenKind};
use super::{nesting, scanner};
use crate::source::Span;

/// pest keeps every rule it matched until it is done, so a long file is parsed in pieces of about this size.
const CHUNK_BYTES: usize = 16 << 10;

pub(super) struct Layout {
    /// The tokens at their own offsets among spaces, with one tab for each level of indentation.
    pub text: String,
    pub tokens: Vec<Token>,
    pub lines: Vec<Line>,
    /// The first fault. The other fields stop short of it.
    pub fault: Option<Fault>,
}

/// A logical line, which may run over several physical ones.
#[derive(Clone)]
pub(super) struct Line {
    pub tokens: Range<usize>,
    /// The blanks before the first token.
    pub margin: Span,
    pub depth: usize,
}

impl Layout {
    pub fn of(source: &str) -> Self {
        let (mut tokens, mut fault) = scanner::scan(source);
        let mut lines = Vec::new();
        if let Err(earlier) = find_lines(source, &tokens, &mut lines) {
            tokens.truncate(lines.last().map_or(0, |line| line.tokens.end));
            fault = Some(earlier);
        }
        Self { text: plain_text(source, &tokens, &lines), tokens, lines, fault }
    }

    /// Splits the text between top-level statements.
    pub fn chunks(&self) -> Vec<Range<usize>> {
        let first_word = |line: &Line| &self.text[self.tokens[line.tokens.start].span.range()];
        let mut chunks = Vec::new();
        let mut start = 0;
        for [previous, line] in self.lines.array_windows() {
            let here = line.margin.start as usize;
            if here - start >= CHUNK_BYTES
                && line.depth == 0
                && first_word(previous) != "@"
                && !matches!(first_word(line), "elif" | "else" | "except" | "finally")
            {
                chunks.push(start..here);
                start = here;
            }
        }
        chunks.push(start..self.text.len());
        chunks
    }
}

fn find_lines(source: &str, tokens: &[Token], lines: &mut Vec<Line>) -> Result<(), Fault> {
    let mut blocks = Blocks::default();
    let (mut first, mut previous_end) = (0, 0);
    for line in tokens.split_inclusive(|token| token.kind == TokenKind::Newline) {
        let margin = margin(source, previous_end..line[0].span.start as usize);
        let depth = blocks.enter(Indentation::measure(source, margin))?;
        nesting::check(source, line)?;
        lines.push(Line { tokens: first..first + line.len(), margin, depth });
        first += line.len();
        previous_end = line[line.len() - 1].span.end as usize;
    }
    Ok(())
}

/// The blanks that indent a line, given the gap between the line before and its first token.
fn margin(source: &str, gap: Range<usize>) -> Span {
    let mut start = gap.start;
    for physical in source[gap.clone()].split_inclusive('\n') {
        let rest = physical.trim_start_matches([' ', '\t', '\x0c']);
        let end = start + physical.len() - rest.len();
        // An indented `\` sets the indentation of the line that it joins.
        if rest.is_empty() || (rest == "\\\n" && end > start) {
            return Span::new(start, end);
        }
        start += physical.len();
    }
    let blanks = source[gap.clone()].bytes().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    Span::new(gap.end - blanks, gap.end)
}

fn plain_text(source: &str, tokens: &[Token], lines: &[Line]) -> String {
    let mut text = String::with_capacity(tokens.last().map_or(0, |token| token.span.end as usize));
    let pad = |text: &mut String, offset: u32| text.extend(std::iter::repeat_n(' ', offset as usize - text.len()));
    for line in lines {
        pad(&mut text, line.margin.start);
        text.extend(std::iter::repeat_n('\t', line.depth));
        for token in &tokens[line.tokens.clone()] {
            pad(&mut text, token.span.start);
            text.push_str(if token.kind == TokenKind::Newline { "\n" } else { &source[token.span.range()] });
        }
    }
    text
}

/// Python measures indentation twice, and lines must compare the same way whether a tab is eight columns or one.
#[derive(Clone, Copy, Default)]
struct Indentation {
    columns: usize,
    characters: usize,
    span: Span,
}

impl Indentation {
    fn measure(source: &str, span: Span) -> Self {
        let blanks = source[span.range()].rsplit('\x0c').next().unwrap_or_default();
        let columns =
            blanks.bytes().fold(0, |column, blank| if blank == b'\t' { column / 8 * 8 + 8 } else { column + 1 });
        Self { columns, characters: blanks.len(), span }
    }
}

/// The indentation of each open block.
#[derive(Default)]
struct Blocks {
    top_level: Indentation,
    open: Vec<Indentation>,
}

impl Blocks {
    /// Opens or closes blocks for a line, and gives its depth.
    fn enter(&mut self, line: Indentation) -> Result<usize, Fault> {
        let mut closed = None;
        while let Some(inner) = self.open.pop_if(|block| block.columns > line.columns) {
            closed = Some(inner.span);
        }
        let block = self.open.last_mut().unwrap_or(&mut self.top_level);
        let order = line.columns.cmp(&block.columns);
        if let (Ordering::Greater, Some(inner)) = (order, closed) {
            return Err(FaultKind::UnevenDedent { outer: block.span, inner }.at(line.span));
        }
        if order != line.characters.cmp(&block.characters) {
            return Err(FaultKind::MixedTabs { above: block.span }.at(line.span));
        }
        match order {
            Ordering::Greater => self.open.push(line),
            _ => *block = line,
        }
        if self.open.len() > Excess::Blocks.limit() {
            return Err(FaultKind::Excess(Excess::Blocks).at(line.span));
        }
        Ok(self.open.len())
    }
}
